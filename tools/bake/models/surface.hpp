#pragma once

#include "model/posed_mesh.hpp"

namespace craterline::models {

// A point of a piece, in the piece's own space.
struct Spot {
    vec3 position, normal;
    vec2 wrap;
    const Face* face;
    vec3 in_model;
    float openness;
};

// What light meets there. Colours are linear.
struct Surface {
    vec3 color;
    vec3 normal; // in model space
    vec3 emission;
    float metal, gloss, team;
};

Surface surface_at(const Stage::Actor& actor, const Spot& spot);

} // namespace craterline::models

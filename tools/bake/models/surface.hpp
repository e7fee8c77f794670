#pragma once

#include "model/posed_mesh.hpp"

namespace craterline::models {

// A point of a piece, in the piece's own space.
struct MeshPoint {
    vec3 position, normal;
    vec2 wrap;
    const Face* face;
    vec3 in_model;
    float openness;
};

// What light meets there. Colours are linear.
struct ShadingPoint {
    vec3 color;
    vec3 normal; // in model space
    vec3 emission;
    float metal, gloss, team;
};

ShadingPoint surface_at(const PosedMesh::Instance& instance, const MeshPoint& spot);

} // namespace craterline::models

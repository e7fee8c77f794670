#pragma once

#include "base/math/dice.hpp"
#include "draw/mesh/mesh.hpp"

namespace craterline::models {

enum class Form : std::uint8_t { box, cyl, ball, dome, cone, limb, torus, plate };

// A cross-section swept along z by a profile, centred on the origin.
struct Shape {
    Form form = Form::box;
    vec3 size{1};
    vec2 taper{1}; // the scale of the +z end
    vec2 lean{0};  // how far the +z end is moved
    vec3 bend{0};  // how far the middle is moved
    float bevel = 0;
    float wall = 0;    // above 0, the shape is a tube
    vec2 square{0};    // of the section and the profile: 0 is an ellipse, 1 nearly a rectangle
    int sides = 0;     // 0 for a smooth section
    float lumpy = 0;   // map pixels of random swelling
    bool flat = false; // shade each face as a facet
    std::uint32_t seed = 0;
    std::vector<vec2> outline; // a plate's section
    std::vector<vec2> profile; // radius and height, both from 0 to 1
};

Mesh make_mesh(const Shape& shape);

} // namespace craterline::models

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/math/dice.hpp"
#include "base/math/transforms.hpp"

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

struct Vertex {
    vec3 position{0}, normal{0};
    vec2 wrap{0};    // the fraction of the way round, and map pixels along the profile
    vec2 probe{0};   // the place in the mesh's grid of probes
    float girth = 1; // weights `wrap.x` and `probe.x`, so that they run straight over a tapering face
};

struct Face {
    std::array<std::uint32_t, 3> corners{}; // anticlockwise from outside
    vec3 normal{0};
    float edge = 0; // 1 on a narrow bevel, where paint wears off
};

// A point of the surface where ambient occlusion may be measured.
struct Probe {
    vec3 position, normal;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
    std::vector<Probe> probes; // row by row
    int probe_columns = 0, probe_rows = 0;
    float perimeter = 0, length = 1;
    bool round = false; // patterns wrap around it
    bool flat = false;
};

Mesh make_mesh(const Shape& shape);

} // namespace craterline::models

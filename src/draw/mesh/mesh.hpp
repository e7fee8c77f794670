#pragma once

#include <array>
#include <vector>

#include "base/math/transforms.hpp"

// Model space counts in map pixels: x to the model's right, y forward, z up.
namespace craterline::models {

struct Vertex {
    vec3 position{0}, normal{0};
    vec2 wrap{0};    // the fraction of the way round, and map pixels along the profile; or a texture's coordinates
    vec2 probe{0};   // the place in the mesh's grid of probes
    float girth = 1; // weights `wrap.x` and `probe.x`, so that they run straight over a tapering face
};

struct Face {
    std::array<std::uint32_t, 3> corners{}; // anticlockwise from outside
    vec3 normal{0};
    float edge = 0; // 1 on a narrow bevel, where paint wears off
};

// A point of the surface where ambient occlusion is measured.
struct Probe {
    vec3 position, normal;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Face> faces;
    std::vector<vec3> colors;  // linear, of each vertex; or none
    std::vector<Probe> probes; // row by row; with no columns, one for each vertex
    int probe_columns = 0, probe_rows = 0;
    Bounds bounds;
    float perimeter = 0, length = 1;
    bool round = false; // patterns wrap around it
    bool flat = false;  // each face is shaded as a facet
};

} // namespace craterline::models

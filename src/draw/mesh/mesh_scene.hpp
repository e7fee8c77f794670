#pragma once

#include <span>

#include "draw/mesh/material.hpp"
#include "draw/mesh/mesh.hpp"

namespace craterline::models {

// What has happened to a surface.
struct SurfaceState {
    float glow = 1;   // multiplies the material's
    float scroll = 0; // pattern cells that treads have run
    float scorch = 0; // soot and embers
    float bare = 0;   // unpainted
    float raw = 0;    // wet and red
    float charge = 0; // made of light

    friend bool operator==(const SurfaceState&, const SurfaceState&) = default;
};

// How much of the sky each probe of a mesh sees, of 255.
using Openness = std::vector<std::uint8_t>;

struct MeshInstance {
    const Mesh* mesh = nullptr;
    const Material* material = nullptr;
    mat4 transform{1};      // to model space; it does not flatten the mesh
    std::uint32_t seed = 0; // sets its dirt apart from that of its copies
    SurfaceState state;
    std::span<const std::uint8_t> openness; // none for no occlusion
};

// What to draw, as plain data. It owns no mesh.
struct MeshScene {
    std::vector<MeshInstance> instances;
    float ground = 0; // its z; what is below is hidden
    float opacity = 1;
};

} // namespace craterline::models

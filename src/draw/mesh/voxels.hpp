#pragma once

#include "draw/mesh/mesh_scene.hpp"

namespace craterline::models {

// A bit for each small cube that a surface passes through, with room around them for a ray of any probe.
struct Voxels {
    static constexpr int most_steps = 24;

    Voxels(const MeshScene& scene, std::size_t occluders);

    mat4 from_model{1};
    float reach = 0;  // of the longest ray, in voxels
    float ground = 0; // its z among them
    ivec3 size{0};
    std::vector<std::int32_t> words; // along x, then y, then z

private:
    void mark(vec3 a, vec3 b, vec3 c);
};

// The vectorised part of `measure_openness`.
Openness trace_probes(const Voxels& voxels, const MeshInstance& instance);

} // namespace craterline::models

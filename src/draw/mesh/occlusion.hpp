#pragma once

#include "draw/mesh/mesh_scene.hpp"

namespace craterline::models {

// For each instance of the scene. Only the first `occluders` of them hide the sky from the others.
std::vector<Openness> measure_openness(const MeshScene& scene, std::size_t occluders);

} // namespace craterline::models

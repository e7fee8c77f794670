#pragma once

#include "model/gltf/materials.hpp"

namespace craterline::models::gltf {

// Null for one that has nothing to draw.
std::shared_ptr<const Mesh> read_mesh(Document& document, const tinygltf::Primitive& primitive, const Paint& paint,
                                      const std::string& place);

// Null for a primitive that has no weights. `joints` gives each node's place among the model's, or -1.
std::shared_ptr<const Skin> read_skin(Document& document, int index, const tinygltf::Primitive& primitive,
                                      const Mesh& mesh, std::span<const int> joints, const std::string& place);

} // namespace craterline::models::gltf

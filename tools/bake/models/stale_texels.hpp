#pragma once

#include "model/camera.hpp"
#include "models/raster.hpp"

namespace craterline::models {

// Nonzero where a picture of `before` may no longer hold for `after`: around each piece that differs, and along its
// shadow. The grid covers `area`, which counts the camera's texels from the unit's position.
TexelGrid<std::uint8_t> stale_texels(std::span<const PosedMesh::Instance> before, const PosedMesh& after,
                                     const SpriteCamera& camera, TexelRect area);

} // namespace craterline::models

#pragma once

#include <filesystem>

#include "common.hpp"
#include "io/png_file.hpp"

namespace craterline {

// Draws the camera's picture at `size`, resampled if that is not its own, and writes it a strip at a time, so that a
// picture of any size needs little memory.
Result<void> write_view(const std::filesystem::path& path, OffscreenRenderer& offscreen, const Snapshot& seen,
                        const Camera& camera, Size size, const observer::PictureHud* hud);

} // namespace craterline

#pragma once

#include <filesystem>

#include "base/error.hpp"

namespace craterline {

// Makes an art file from a folder with an `art.json`, or from that file. A classic tileset's .vr4 and .wpe are written
// beside `output`.
Result<void> pack_art(const std::filesystem::path& source, const std::filesystem::path& output, const Warn& warn);

} // namespace craterline

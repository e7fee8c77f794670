#pragma once

#include <filesystem>

#include "base/file_endings.hpp"
#include "formats/image/png.hpp"

// Opaque pictures to files, which appear whole or not at all.
namespace craterline {

inline Result<void> check_picture_name(const std::filesystem::path& path) {
    return check_ending(path, ".png", "a PNG");
}

Result<void> write_png(const std::filesystem::path& path, Size size,
                       const std::function<Result<void>(PngWriter&)>& write_rows);
Result<void> write_picture(const std::filesystem::path& path, ConstImageView picture);

} // namespace craterline

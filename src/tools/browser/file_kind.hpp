#pragma once

#include "base/bytes.hpp"
#include "base/pixel.hpp"

namespace craterline::browse {

enum class FileKind : std::uint8_t {
    folder,
    archive,
    art,
    model,
    texture,
    map,
    replay,
    game,
    layout,
    strings,
    text,
    other
};

// A guess that opens no file, for the tree.
FileKind kind_by_name(std::string_view name);
// By content wherever the format allows. A damaged file keeps the kind of its name, and so gets its reader's error.
FileKind kind_of(const File& file);
bool looks_like_text(Bytes bytes);

std::string_view name_of(FileKind kind);
Pixel color_of(FileKind kind);

} // namespace craterline::browse

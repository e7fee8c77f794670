#pragma once

#include <array>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/grid.hpp"
#include "base/image.hpp"

namespace craterline {

using PaletteIndices = Grid<std::uint8_t, Texels>;
using ColorTable = std::array<Pixel, 256>; // straight

constexpr std::size_t color_table_bytes = 1024;

// From 256 x (red, green, blue, 0), as a `.wpe` file and a paletted `.dds.vr4` hold them. Every colour is opaque.
ColorTable load_color_table(Bytes stored);
void append_color_table(ByteBuffer& to, const ColorTable& colors);
Result<ColorTable> parse_wpe(const File& file);

// As a GRP uses it.
constexpr ColorTable with_first_transparent(ColorTable colors) {
    colors[0] = 0;
    return colors;
}

Image colored(const PaletteIndices& indices, const ColorTable& colors);

} // namespace craterline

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

// Alpha does not count.
constexpr int color_distance_squared(Pixel a, Pixel b) {
    const auto square = [](int difference) { return difference * difference; };
    return square(red_of(a) - red_of(b)) + square(green_of(a) - green_of(b)) + square(blue_of(a) - blue_of(b));
}

Image colored(const PaletteIndices& indices, const ColorTable& colors);

} // namespace craterline

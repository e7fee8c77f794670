#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/image.hpp"

namespace craterline {

enum class DxtFormat : std::uint8_t { dxt1, dxt3, dxt5 };

constexpr int dxt_block_side = 4;
using DxtTexels = std::array<Pixel, 16>; // straight, row by row

constexpr std::size_t dxt_block_bytes(DxtFormat format) { return format == DxtFormat::dxt1 ? 8 : 16; }

// How many blocks across and down cover that many texels.
constexpr Size dxt_blocks_over(Size texels) {
    return {ceil_div(texels.width, dxt_block_side), ceil_div(texels.height, dxt_block_side)};
}

// Writes 4x4 straight pixels at `out`, whose rows are `stride` pixels apart.
void decode_dxt_block(DxtFormat format, const std::uint8_t* block, Pixel* out, std::ptrdiff_t stride);

// DXT1 keeps the texels that are at least half opaque. The colour of a texel that ends up transparent is lost.
void encode_dxt_block(DxtFormat format, const DxtTexels& texels, std::uint8_t* block);

// Encodes an image into rows of blocks that are `row_bytes` apart. Its last row and column fill the blocks they end in.
void encode_dxt_blocks(DxtFormat format, ConstImageView straight, std::uint8_t* blocks, std::size_t row_bytes);

// The colours that a colour block's indices select. Without `four_colors` the last is transparent black.
std::array<Pixel, 4> dxt_palette(std::uint16_t color0, std::uint16_t color1, bool four_colors);

} // namespace craterline

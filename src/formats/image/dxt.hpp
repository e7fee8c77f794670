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

// What the texels to encode are. Those that a block can hold exactly are kept so, at some cost, unless `painted`.
enum class DxtSource : std::uint8_t {
    painted,
    decoded_picture,
    decoded_channels // alpha is not coverage, as in a map of normals, so the colour under it counts
};

// DXT1 keeps the texels that are at least half opaque. The colour of a texel that ends up transparent is lost.
void encode_dxt_block(DxtFormat format, const DxtTexels& texels, std::uint8_t* block,
                      DxtSource source = DxtSource::painted);

// Encodes an image into rows of blocks that are `row_bytes` apart. It starts `phase` texels into the first,
// and its outer rows and columns fill the blocks they end in.
void encode_dxt_blocks(DxtFormat format, ConstImageView straight, std::uint8_t* blocks, std::size_t row_bytes,
                       DxtSource source = DxtSource::painted, TexelPoint phase = {});

// The colours that a colour block's indices select. Without `four_colors` the last is transparent black.
std::array<Pixel, 4> dxt_palette(std::uint16_t color0, std::uint16_t color1, bool four_colors);
// The same for a DXT5 alpha block, each in a pixel's alpha.
std::array<Pixel, 8> dxt_alpha_palette(unsigned first, unsigned last);

} // namespace craterline

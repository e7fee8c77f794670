#pragma once

#include "formats/image/dxt.hpp"

// Finds the block that texels were decoded from, so that art loses nothing by being unpacked and packed again.
namespace craterline {

// Each writes 8 bytes that decode to exactly these texels, or gives false and writes nothing.
bool refit_dxt_colors(DxtFormat format, const DxtTexels& texels, std::uint8_t* block);
bool refit_dxt5_alpha(const DxtTexels& texels, std::uint8_t* block);

// How far into a block the first texel lay when these images, of one size, were cut from their textures.
TexelPoint dxt_phase_of(std::span<const ConstImageView> images);

} // namespace craterline

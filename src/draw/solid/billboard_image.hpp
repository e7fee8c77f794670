#pragma once

#include "base/aligned_buffer.hpp"
#include "base/image.hpp"
#include "base/math/vectors.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

// A sprite as a plain picture with a transparent border, which can be drawn at any size.
struct BillboardImage {
    Size size;                   // nothing when nothing shows
    ScreenPoint corner;          // from the anchor
    AlignedBuffer<Pixel> texels; // row by row
    vec3 blaze{0};               // the sum of its brightest texels, each from 0 to 1
    Serial serial = new_serial();

    static BillboardImage of_one_color(Pixel color);
    const Pixel* row(int y) const { return texels.data() + static_cast<std::ptrdiff_t>(y) * size.width; }
    std::size_t bytes() const { return texels.size() * sizeof(Pixel); }
};

// In the colour and mode of `style`, which is normal, additive or hallucination.
BillboardImage billboard_image_of(const Sprite& sprite, DrawItem style);

} // namespace craterline

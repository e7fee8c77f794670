#pragma once

#include "base/aligned_buffer.hpp"
#include "base/image.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

// A sprite as a plain picture with a transparent border, which can be drawn at any size.
struct BillboardImage {
    struct Rows {
        std::int16_t first, end;
    };

    static constexpr Rows no_rows{INT16_MAX, 0};

    Size size;                   // nothing when nothing shows
    ScreenPoint corner;          // from the anchor
    AlignedBuffer<Pixel> texels; // row by row, and then a vector's worth of nothing
    AlignedBuffer<Rows> filled;  // of each column

    static BillboardImage of_one_color(Pixel color);
    const Pixel* row(int y) const { return texels.data() + static_cast<std::ptrdiff_t>(y) * size.width; }
    // Those in which anything shows, from one column to another and including both.
    Rows rows_between(int west, int east) const {
        Rows all = no_rows;
        for (int x = west; x <= east; ++x) {
            all = {std::min(all.first, filled.data()[x].first), std::max(all.end, filled.data()[x].end)};
        }
        return all;
    }
    std::size_t bytes() const { return texels.size() * sizeof(Pixel) + filled.size() * sizeof(Rows); }
};

// In the colour and mode of `style`, which is normal, additive or hallucination.
BillboardImage billboard_image_of(const Sprite& sprite, DrawItem style);

} // namespace craterline

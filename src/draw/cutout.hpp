#pragma once

#include "base/image.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

// A sprite as a plain picture with a transparent border, which can be drawn at any size.
struct Cutout {
    struct Rows {
        int first = INT32_MAX, end = 0;
    };

    Size size;                 // nothing when nothing shows
    ScreenPoint corner;        // from the anchor
    std::vector<Pixel> texels; // row by row, and then a vector's worth of nothing
    std::vector<Rows> filled;  // of each column

    static Cutout of_one_color(Pixel color);
    const Pixel* row(int y) const { return &texels[static_cast<std::size_t>(y) * size.width]; }
    // Those in which anything shows, from one column to another and including both.
    Rows rows_between(int west, int east) const {
        Rows all;
        for (int x = west; x <= east; ++x) {
            all = {std::min(all.first, filled[x].first), std::max(all.end, filled[x].end)};
        }
        return all;
    }
    std::size_t bytes() const { return std::span(texels).size_bytes() + std::span(filled).size_bytes(); }
};

// In the colour and mode of `style`, which is normal, additive or hallucination.
Cutout cut_out(const Sprite& sprite, DrawItem style);

} // namespace craterline

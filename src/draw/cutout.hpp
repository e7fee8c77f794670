#pragma once

#include "base/image.hpp"
#include "draw/draw_list.hpp"

namespace craterline {

// A sprite as a plain picture with a transparent border, which can be drawn at any size.
struct Cutout {
    Image texels;       // empty when nothing shows
    ScreenPoint corner; // of `texels`, from the anchor
};

// In the colour and mode of `style`, which is normal, additive or hallucination.
Cutout cut_out(const Sprite& sprite, DrawItem style);

} // namespace craterline

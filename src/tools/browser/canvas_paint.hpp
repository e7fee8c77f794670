#pragma once

#include <array>
#include <string_view>

#include "base/image.hpp"

// Plain drawing for previews. Whatever lies off the canvas is left out.
namespace craterline::browse {

constexpr Pixel surround_color = opaque(0x1E2126), selection_color = opaque(0xFFC840);
constexpr Pixel guide_color = rgba(30, 140, 170, 170);

enum class Backdrop : std::uint8_t { checks, black, grey, white, grass };
constexpr std::array<std::string_view, 5> backdrop_names{"Checks", "Black", "Grey", "White", "Grass"};

// Stretches the picture over `area`: texel for texel when enlarging, and averaged when shrinking.
void paint_picture(ImageView canvas, ScreenRect area, ConstImageView picture, Backdrop backdrop);
void paint_box(ImageView canvas, ScreenRect area, Pixel color);
// Just inside the area.
void paint_outline(ImageView canvas, ScreenRect area, Pixel color, int thickness = 1);

Image premultiplied(Image straight);
// Light, which is colour above alpha, raises the alpha.
Image straightened(Image premultiplied);

} // namespace craterline::browse

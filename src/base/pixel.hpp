#pragma once

#include <algorithm>
#include <cstdint>

namespace craterline {

// 0xAARRGGBB. Premultiplied unless a declaration says "straight"; a colour above its alpha is light, and adds.
using Pixel = std::uint32_t;

constexpr Pixel rgba(unsigned red, unsigned green, unsigned blue, unsigned alpha = 255) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}
constexpr Pixel opaque(std::uint32_t rgb) { return 0xFF000000U | rgb; }

constexpr Pixel black = opaque(0), white = opaque(0xFFFFFF);

constexpr unsigned alpha_of(Pixel p) { return p >> 24; }
constexpr unsigned red_of(Pixel p) { return p >> 16 & 255; }
constexpr unsigned green_of(Pixel p) { return p >> 8 & 255; }
constexpr unsigned blue_of(Pixel p) { return p & 255; }

// a * b / 255, rounded to the nearest.
constexpr unsigned multiply_255(unsigned a, unsigned b) { return (a * b + 127) / 255; }

// Channel by channel.
constexpr Pixel multiply(Pixel a, Pixel b) {
    return rgba(multiply_255(red_of(a), red_of(b)), multiply_255(green_of(a), green_of(b)),
                multiply_255(blue_of(a), blue_of(b)), multiply_255(alpha_of(a), alpha_of(b)));
}
constexpr Pixel scale(Pixel p, unsigned factor) { return multiply(p, factor * 0x01010101U); }

constexpr Pixel add_saturated(Pixel a, Pixel b) {
    return rgba(std::min(red_of(a) + red_of(b), 255U), std::min(green_of(a) + green_of(b), 255U),
                std::min(blue_of(a) + blue_of(b), 255U), std::min(alpha_of(a) + alpha_of(b), 255U));
}

constexpr Pixel over(Pixel source, Pixel below) { return add_saturated(source, scale(below, 255 - alpha_of(source))); }
constexpr Pixel premultiply(Pixel straight) { return scale(opaque(straight), alpha_of(straight)); }

} // namespace craterline

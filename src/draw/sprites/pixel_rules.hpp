#pragma once

#include "base/pixel.hpp"

// What each draw mode does to one pixel. These are the specification: the vector kernels and the shaders follow them.
namespace craterline {

// How much of a channel a full mask takes away, of 32768.
constexpr unsigned tint_loss(unsigned player_channel) { return (255 - player_channel) * 257 / 2; }

// channel * (1 - mask + mask * player), in the steps that 16-bit lanes can take.
constexpr unsigned tint_channel(unsigned channel, unsigned mask, unsigned player_channel) {
    const unsigned loss = mask * 257 * tint_loss(player_channel) >> 16;
    return channel - ((channel * loss + 16384) >> 15);
}

constexpr Pixel tint(Pixel p, unsigned mask, Pixel player) {
    return rgba(tint_channel(red_of(p), mask, red_of(player)), tint_channel(green_of(p), mask, green_of(player)),
                tint_channel(blue_of(p), mask, blue_of(player)), alpha_of(p));
}

// Keeps `light` 255ths of an opaque pixel.
constexpr Pixel dim(Pixel p, unsigned light) { return opaque(scale(p, light)); }

// A shadow takes away at most half of the light. Its `depth` is half that alpha, from 0 to 64, because for those
// alphas one rounded 15-bit multiplication is exactly `dim`.
constexpr unsigned shade_depth(unsigned coverage) { return (coverage + 2) / 4; }
constexpr Pixel shade_pixel(unsigned depth) { return rgba(0, 0, 0, 2 * depth); }

// (0.75, 1.125, 2.65) times the luma 0.302 R + 0.592 G + 0.110 B.
constexpr Pixel hallucinate(Pixel p) {
    const unsigned luma = (77 * red_of(p) + 151 * green_of(p) + 28 * blue_of(p) + 128) >> 8;
    const unsigned alpha = alpha_of(p);
    return rgba(std::min(luma * 48 >> 6, alpha), std::min(luma * 72 >> 6, alpha), std::min(luma * 170 >> 6, alpha),
                alpha);
}

// Replaces `amount` 255ths of a pixel by an opaque filling, keeping its alpha.
constexpr Pixel fill_shape(Pixel p, Pixel filling, unsigned amount) {
    return add_saturated(scale(p, 255 - amount), scale(scale(filling, alpha_of(p)), amount));
}

// From `a` to `b` as `weight` goes from 0 to 256.
constexpr unsigned between(unsigned a, unsigned b, unsigned weight) {
    return (a * (256 - weight) + b * weight + 128) >> 8;
}

} // namespace craterline

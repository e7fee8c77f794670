#pragma once

#include "base/pixel.hpp"

namespace craterline {

enum class Style : std::uint8_t { art, symbols };

// How a game is drawn from above.
struct Look {
    Style style = Style::art;
    bool names_units = false;
};

// A player's colour, lightened if it would be lost on dark ground or a dark panel.
constexpr Pixel legible(Pixel color) {
    constexpr unsigned least_luma = 118;
    const unsigned luma = (77 * red_of(color) + 151 * green_of(color) + 28 * blue_of(color)) >> 8;
    return luma >= least_luma ? color : over(scale(white, 255 * (least_luma - luma) / (255 - luma)), color);
}

} // namespace craterline

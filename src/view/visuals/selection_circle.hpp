#pragma once

#include "scene/snapshot.hpp"

namespace craterline {

inline Pixel circle_color(const Snapshot& seen, const SeenUnit& unit) {
    constexpr Pixel of_neutral = opaque(0xF0DC40);
    constexpr Pixel of_own = opaque(0x40F040);
    constexpr Pixel of_other = opaque(0xF04030);
    if (unit.owner == neutral) { return of_neutral; }
    return !seen.viewer || seen.viewer == unit.owner ? of_own : of_other;
}

inline double circle_radius(const SeenUnit& unit) {
    constexpr double radius_per_side = 0.6;
    constexpr double radius_margin = 3;
    return std::max(unit.type->size.width, unit.type->size.height) * unit.scale * radius_per_side + radius_margin;
}

} // namespace craterline

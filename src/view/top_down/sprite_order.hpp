#pragma once

#include "scene/unit_types.hpp"

namespace craterline {

// Elevations first, then ground units from north to south, then a turret over its base. Lower is drawn first.
constexpr std::uint32_t depth_order(int elevation, float y, bool turret) {
    constexpr int southmost = (1 << 13) - 1;
    const int row = elevation <= ground_elevation ? std::clamp(floor_to_int(y), 0, southmost) : 0;
    return static_cast<std::uint32_t>(elevation << 14 | row << 1 | (turret ? 1 : 0));
}

constexpr int effect_elevation = 20; // over every flyer

} // namespace craterline

#pragma once

#include <cmath>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/text/json_reader.hpp"
#include "scene/things.hpp"

namespace craterline {

inline float read_coordinate(const JsonValue& value) {
    return static_cast<float>(value.number(-limits::map_coordinate, limits::map_coordinate));
}

// Brought into 0 to 360.
inline float read_degrees(const JsonValue& value) {
    const double angle = value.number(-1e9, 1e9);
    return static_cast<float>(angle >= 0 && angle < 360 ? angle : angle - 360 * std::floor(angle / 360));
}

// From 0 to 1.
inline float read_share(const JsonValue& value) {
    const double share = value.is_number() ? value.number(-HUGE_VAL, HUGE_VAL) : HUGE_VAL;
    if (!is_near_a_share(share)) {
        value.refuse_as("a number from 0 to 1");
    } else if (!is_share(share)) {
        value.warn_once(fmt::format("\"{}\" is outside 0 to 1, and counts as the nearer of them", value.path(false)));
    }
    return static_cast<float>(std::clamp(share, 0.0, 1.0));
}

inline PlayerMask read_player_mask(const JsonValue& list) {
    PlayerMask mask = 0;
    list.for_each_item(
        [&](const JsonValue& id) { mask |= mask_of(static_cast<PlayerId>(id.integer(0, limits::players - 1))); });
    return mask;
}

} // namespace craterline

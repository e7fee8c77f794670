#pragma once

#include <cstdint>

namespace craterline {

// What a key, or a button of the timeline, does. The scrolling ones act while they are held.
enum class ViewerKey : std::uint8_t {
    north,
    south,
    west,
    east,
    pause,
    faster,
    slower,
    step_back,
    step_on,
    leap_back,
    leap_on,
    earlier_fight,
    later_fight,
    to_start,
    to_end,
    next_eyes,
    zoom_in,
    zoom_out,
    stop_following,
    switch_view,
    enter_unit,
    hud,
    help,
    review,
    labels,
    symbols,
};

constexpr bool repeats_while_held(ViewerKey key) { return key >= ViewerKey::step_back && key <= ViewerKey::leap_on; }

} // namespace craterline

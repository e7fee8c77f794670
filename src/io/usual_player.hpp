#pragma once

#include <fmt/core.h>

#include "formats/starcraft/player_colors.hpp"
#include "scene/players.hpp"

namespace craterline {

// What a player is called, and its colour, when the simulation does not say.
inline Player usual_player(PlayerId id) {
    constexpr int distinct_colors = 22;
    return {id, fmt::format("Player {}", id), *starcraft_color(id % distinct_colors)};
}

} // namespace craterline

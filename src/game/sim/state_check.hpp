#pragma once

#include "game/sim/rules.hpp"
#include "game/sim/state.hpp"

// Whether what has been read from bytes can be played: every index is in its table, and every place on the map.
namespace craterline::sim {

bool makes_sense(const Rules& rules);
bool makes_sense(const State& state, const Rules& rules, Size map_pixels);

} // namespace craterline::sim

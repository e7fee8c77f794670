#pragma once

#include "game/sim/game.hpp"

// Direct control of one unit. A camera may ask these too, to show now what the next ticks will bring.
namespace craterline::sim {

// How far it gets in a tick, on a way at most one pixel long.
Spot steered_step(const Game& game, const Entity& entity, Spot way);
// What it would fire at along `aim`, within `range` pixels: a near miss counts. Only what its owner sees.
const Entity* aimed_at(const Game& game, const Entity& entity, int aim, int range);

} // namespace craterline::sim

#pragma once

#include "game/sim/placement.hpp"
#include "game/sim/state.hpp"

// What a player may make now.
namespace craterline::sim {

// True of none.
bool has_finished(const State& state, PlayerId player, std::optional<int> building);
// What it needs, whether it has been researched, and its price.
std::optional<Refusal> fault_in_making(const Rules& rules, const State& state, PlayerId player, int kind);
// Whether the player's units may warp in there.
bool is_in_field(const Rules& rules, const State& state, PlayerId player, Spot at);
bool can_repair(const Rules& rules, const Entity& worker, const Entity& other);

} // namespace craterline::sim

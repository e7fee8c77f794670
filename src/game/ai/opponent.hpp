#pragma once

#include "game/sim/command.hpp"
#include "game/sim/rules.hpp"
#include "scene/snapshot.hpp"

namespace craterline::sim {

// All that a computer player is told: what a person in its place would see, and the map's places for bases.
struct Knowledge {
    const Rules& rules;
    Snapshot seen;
    Side side;
    std::vector<const Entity*> own;
    std::span<const MapPoint> starts, sites;
    PlayerMask allies = 0;
};

Knowledge knowledge_of(PlayerId player, const Rules& rules, const State& state, const Frame& frame);
bool is_time_to_think(Level level, Tick tick);
std::vector<Command> think(const Knowledge& known, Plan& plan);

} // namespace craterline::sim

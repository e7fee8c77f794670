#pragma once

#include "game/ai/opponent.hpp"

// What the two halves of the computer player share.
namespace craterline::sim {

struct Difficulty {
    int ticks_between_thoughts;
    int workers_a_base, most_bases;
    int workers_a_factory;       // how many it takes to feed one
    int first_wave, wave_growth; // supply
    bool fortifies, uses_abilities;
};

struct AiTurn {
    const Knowledge& known;
    const Difficulty& difficulty;
    Plan& plan;
    std::vector<Command> commands = {};

    const Kind& kind_of(const Entity& entity) const { return known.rules.kinds[entity.kind]; }
    const Kind& kind_of(const SeenUnit& unit) const { return known.rules.kinds[unit.type->index]; }
    static Spot spot_at(const SeenUnit& unit) { return spot_of(pixel_at(unit.stance.at)); }
    bool is_enemy(const SeenUnit& unit) const {
        return unit.owner != neutral && unit.owner != known.seen.viewer && unit.presence != Presence::dying;
    }
    std::vector<const Entity*> own(Role role) const;
};

void run_economy(AiTurn& turn);
void run_army(AiTurn& turn);

} // namespace craterline::sim

#pragma once

#include "game/ai/opponent.hpp"

// What the two halves of the computer player share.
namespace craterline::sim {

struct Difficulty {
    int ticks_between_thoughts;
    int workers_a_base, most_bases, most_factories;
    int first_wave, wave_growth; // in strength, which is about supply
    bool fortifies;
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
        return unit.owner != neutral && (known.allies & mask_of(unit.owner)) == 0 && unit.presence != Presence::dying;
    }
    std::vector<const Entity*> own(Role role) const;
    bool has_finished(std::optional<int> building) const;
    // The same all through a game, and another in the next. A matter is a kind's number, or one of these.
    int taste(int matter, int least, int most) const;
    static constexpr int patience = -1, learning = -2, greed = -3;
};

void run_economy(AiTurn& turn);
void run_army(AiTurn& turn);

} // namespace craterline::sim

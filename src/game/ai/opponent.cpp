#include "base/math/hash.hpp"
#include "game/ai/difficulty.hpp"

namespace craterline::sim {
namespace {

const Difficulty& difficulty_of(Level level) {
    static constexpr std::array difficulties{Difficulty{96, 4, 1, 1, 18, 4, false},
                                             Difficulty{48, 8, 2, 3, 26, 8, true},
                                             Difficulty{12, 16, 4, 10, 56, 14, true}};
    return difficulties[static_cast<int>(level) - static_cast<int>(Level::easy)];
}

} // namespace

std::vector<const Entity*> AiTurn::own(Role role) const {
    std::vector<const Entity*> found;
    std::ranges::copy_if(known.own, std::back_inserter(found),
                         [&](const Entity* entity) { return kind_of(*entity).role == role; });
    return found;
}

bool AiTurn::has_finished(std::optional<int> building) const {
    return !building || std::ranges::any_of(known.own, [&](const Entity* entity) {
        return entity->kind == *building && entity->ticks_left == 0;
    });
}

int AiTurn::taste(int matter, int least, int most) const {
    return least + static_cast<int>(hash_position(matter, 0, plan.temper) % (most - least + 1));
}

Knowledge knowledge_of(PlayerId player, const Rules& rules, const State& state, const Frame& frame) {
    Knowledge known{rules,
                    seen_by(frame, player, state.tick),
                    state.side[player],
                    {},
                    state.starts,
                    state.sites,
                    state.allies_of(player)};
    for (const Entity& entity : state.entities) {
        if (entity.owner == player) { known.own.push_back(&entity); }
    }
    return known;
}

bool is_time_to_think(Level level, Tick tick) {
    return level >= Level::easy && tick % difficulty_of(level).ticks_between_thoughts == 0;
}

std::vector<Command> think(const Knowledge& known, Plan& plan) {
    AiTurn turn{known, difficulty_of(known.side.level), plan};
    if (!known.own.empty()) {
        run_economy(turn);
        run_army(turn);
    }
    return std::move(turn.commands);
}

} // namespace craterline::sim

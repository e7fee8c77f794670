#include "game/ai/difficulty.hpp"

namespace craterline::sim {
namespace {

const Difficulty& difficulty_of(Level level) {
    static constexpr std::array tempers{Difficulty{96, 9, 1, 9, 12, 4, false, false},
                                        Difficulty{36, 14, 2, 7, 26, 10, true, false},
                                        Difficulty{12, 18, 4, 5, 44, 14, true, true}};
    return tempers[static_cast<int>(level) - static_cast<int>(Level::easy)];
}

} // namespace

std::vector<const Entity*> AiTurn::own(Role role) const {
    std::vector<const Entity*> found;
    std::ranges::copy_if(known.own, std::back_inserter(found),
                         [&](const Entity* entity) { return kind_of(*entity).role == role; });
    return found;
}

Knowledge knowledge_of(PlayerId player, const Rules& rules, const State& state, const Frame& frame) {
    Knowledge known{rules, seen_by(frame, player, state.tick), state.side[player], {}, state.starts, state.sites};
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

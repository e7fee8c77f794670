#include "game/sim/making.hpp"

namespace craterline::sim {

bool has_finished(const State& state, PlayerId player, std::optional<int> building) {
    return !building || std::ranges::any_of(state.entities, [&](const Entity& entity) {
        return entity.kind == *building && entity.owner == player && entity.ticks_left == 0;
    });
}

std::optional<Refusal> fault_in_making(const Rules& rules, const State& state, PlayerId player, int kind) {
    const Side& side = state.side[player];
    const Kind& made = rules.kinds[kind];
    const auto is_at_it = [&](const Entity& entity) {
        return entity.owner == player && std::ranges::count(entity.queue, kind) != 0;
    };
    if (made.role == Role::upgrade &&
        (std::ranges::count(side.upgrades, kind) != 0 || std::ranges::any_of(state.entities, is_at_it))) {
        return Refusal::researched;
    }
    if (!has_finished(state, player, made.needs)) { return Refusal::needs_building; }
    if (side.ore < made.ore) { return Refusal::ore; }
    if (side.gas < made.gas) { return Refusal::gas; }
    return made.supply > 0 && side.supply_used + made.supply > side.supply ? std::optional(Refusal::supply)
                                                                           : std::nullopt;
}

bool is_in_field(const Rules& rules, const State& state, PlayerId player, Spot at) {
    return std::ranges::any_of(state.entities, [&](const Entity& entity) {
        const int field = rules.kinds[entity.kind].field;
        return field > 0 && entity.owner == player && entity.ticks_left == 0 && within(entity.at - at, field * fine);
    });
}

bool can_repair(const Rules& rules, const Entity& worker, const Entity& other) {
    const Kind& its = rules.kinds[other.kind];
    return rules.kinds[worker.kind].repairs && its.is_machine && other.owner == worker.owner && other.id != worker.id &&
           other.ticks_left == 0 && other.health < its.health;
}

} // namespace craterline::sim

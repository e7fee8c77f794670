#include "game/sim/movement/steering.hpp"

#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int assisted_degrees = 4; // beyond a target's own width

// How many degrees the aim passes it by.
int miss_of(const Game& game, const Entity& entity, const Entity& other, int aim) {
    const Spot way = other.at - entity.at;
    const int half_width = heading_of({game.kind_of(other).radius(), -std::max(length(way), 1)});
    return std::max(std::abs(turn_between(aim, heading_of(way))) - half_width, 0);
}

Spot stride_of(const Game& game, const Entity& entity, Spot way) {
    return game.kind_of(entity).stands() || game.state.tick < entity.rooted_until
               ? Spot{}
               : scaled(way, speed_of(game, entity), fine);
}

// Wheels that are caught in a crater crawl out of it, as they do under orders.
bool is_caught(const Game& game, const Entity& entity, Spot step) {
    const Locomotion by = game.kind_of(entity).locomotion;
    return by == Locomotion::wheels && game.passability.cost(by, square_of(entity.at)) == 0 &&
           game.passability.cost(Locomotion::tracks, square_of(entity.at + step)) != 0;
}

} // namespace

Spot steered_step(const Game& game, const Entity& entity, Spot way) {
    const Spot step = stride_of(game, entity, way);
    return step == Spot{} || is_caught(game, entity, step) ? step : allowed(game, entity, step);
}

const Entity* aimed_at(const Game& game, const Entity& entity, int aim, int range) {
    const Entity* best = nullptr;
    std::tuple<bool, int, int> least;
    for (const Entity& other : game.state.entities) {
        if (game.state.are_allies(entity.owner, other.owner) || !can_hit(game, entity, other)) { continue; }
        const int gap = game.gap(entity, other);
        if (gap > range * fine || gap < game.kind_of(entity).weapon.least_range * fine) { continue; }
        // Bystanders are hit only by a true aim, and only when no foe is near it.
        const bool is_bystander = other.owner == neutral && game.kind_of(other).role != Role::monster;
        const int miss = miss_of(game, entity, other, aim);
        const std::tuple rank{is_bystander, miss, gap};
        if (miss <= (is_bystander ? 0 : assisted_degrees) && (best == nullptr || rank < least) &&
            game.sees(entity.owner, other)) {
            best = &other;
            least = rank;
        }
    }
    return best;
}

void steer(Game& game, Entity& entity, const Order& order) {
    const Kind& kind = game.kind_of(entity);
    entity.step = stride_of(game, entity, order.at);
    entity.route.escaping = is_caught(game, entity, entity.step);
    entity.aim = order.value;
    if (order.target != 0 && kind.weapon.damage > 0) {
        const Entity* target = aimed_at(game, entity, order.value, range_of(game, entity));
        const Spot far =
            game.kept_on_map(entity.at + along(order.value, range_of(game, entity) * fine + kind.radius()));
        const Shot shot = target ? Shot{.in_air = game.kind_of(*target).flies(), .target = target->id, .at = target->at}
                                 : Shot{.at = far};
        entity.aim = heading_of(shot.at - entity.at);
        shoot(game, entity, shot);
    }
    if (!kind.turret && !kind.stands()) { entity.heading = entity.aim; }
}

} // namespace craterline::sim

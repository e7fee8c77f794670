#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

using Doing = Order::Kind;

constexpr Tick ticks_before_recharging = 5 * ticks_a_second;

// Whether it is done.
bool travel(Game& game, Entity& entity, const Order& order) {
    const bool is_near_its_slot =
        order.march == 0 || entity.route.points.empty() || within(entity.route.points.front() - entity.at, 40 * fine);
    const bool has_joined = entity.meets_settled && is_near_its_slot && within(order.at - entity.at, order.value);
    const int near =
        entity.orders.size() > 1 || order.kind == Doing::patrol ? std::max(order.value / 2, 16 * fine) : 4 * fine;
    // A march ends at each one's slot, which may lie beyond its goal.
    const bool takes_slot = order.march != 0 && entity.orders.size() == 1;
    if (!has_joined && walk_to(game, entity, order.at, takes_slot ? 0 : near, order.march != 0) == Progress::going) {
        return false;
    }
    entity.settled_at = order.at;
    return true;
}

void hunt(Game& game, Entity& entity) {
    Order& order = entity.orders.front();
    Entity* target = game.find(order.target);
    if (target != nullptr && game.sees(entity.owner, *target)) {
        order.at = target->at;
        if (!attack(game, entity, *target, true)) { finish_order(entity); }
    } else if (within(order.at - entity.at, game.kind_of(entity).traits.sight * fine) ||
               game.kind_of(entity).stands()) {
        finish_order(entity);
    } else {
        order = {Doing::attack_move, order.at}; // to where it was last seen, whatever has become of it
    }
}

void follow_order(Game& game, Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const Order order = entity.orders.empty() ? Order() : entity.orders.front();
    switch (order.kind) {
        case Doing::none:
            if ((kind.role == Role::worker || !fight(game, entity, !kind.stands() && !kind.is_dug_in())) &&
                entity.route.active) {
                entity.route = {};
            }
            return;
        case Doing::hold:
            fight(game, entity, false);
            entity.anchored = true;
            return;
        case Doing::move:
            if (travel(game, entity, order)) { finish_order(entity); }
            if (kind.turret) { fight(game, entity, false); }
            return;
        case Doing::attack_move:
        case Doing::patrol:
            if (fight(game, entity, true) || !travel(game, entity, order)) { return; }
            finish_order(entity);
            if (order.kind == Doing::patrol && entity.orders.empty()) {
                give_order(entity, {Doing::patrol, order.from, order.at, 0, order.value});
            }
            return;
        case Doing::attack: return hunt(game, entity);
        case Doing::bombard: return bombard(game, entity, order.at);
        case Doing::gather: return gather(game, entity);
        case Doing::build: return build(game, entity);
        case Doing::steer: return steer(game, entity, order);
    }
}

void recover(const Game& game, Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const int phase = (game.state.tick + entity.id) % 48;
    const bool is_left_alone = game.state.tick - entity.hurt_at > ticks_before_recharging;
    if (phase % 16 == 0) {
        entity.shields = std::min(entity.shields + (is_left_alone ? game.rules.recharge : 1), kind.shields);
    }
    if (kind.regrows && entity.health > 0 && phase % 12 == 0) {
        const int off_creep = phase == 0 ? 1 : 0;
        const int on_creep = is_left_alone ? game.rules.creep_healing : 1;
        entity.health =
            std::min(entity.health + (game.creep[tile_of(entity.at)] != 0 ? on_creep : off_creep), kind.health);
    }
    if (entity.fades != 0 && game.state.tick >= entity.fades) { entity.health = 0; }
}

} // namespace

void give_order(Entity& entity, const Order& order, bool queued) {
    if (!queued || entity.doing() == Doing::hold || entity.doing() == Doing::steer) {
        entity.orders.resize(1);
        finish_order(entity);
    }
    if (order.kind != Doing::none && entity.orders.size() < most_orders) { entity.orders.push_back(order); }
}

void finish_order(Entity& entity) {
    entity.orders.erase(entity.orders.begin());
    entity.route = {};
    entity.foe = 0;
    entity.meets_settled = false;
    entity.pace = 0;
    if (entity.queue.empty()) { entity.work = 0; }
}

void act(Game& game, Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    entity.step = {};
    entity.anchored = false;
    entity.action = Action::idle;
    if (entity.ticks_left > 0) { return grow(game, entity); }
    if (entity.lands != 0 || entity.owner == neutral) { live(game, entity); }
    if (entity.lands != 0 || (kind.stands() && entity.owner == neutral)) { return; }
    recover(game, entity);
    produce(game, entity);
    if (game.state.tick >= entity.rooted_until) { follow_order(game, entity); }
    entity.anchored = entity.anchored || kind.is_dug_in();
    const bool is_aiming =
        entity.foe != 0 || entity.anchored || entity.doing() == Doing::steer || entity.doing() == Doing::attack;
    if (!is_aiming && !kind.stands()) {
        entity.aim = kind.turret ? turned(entity.aim, entity.heading, 6) : entity.heading;
    }
}

} // namespace craterline::sim

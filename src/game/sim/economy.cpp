#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int arms_reach = 6 * fine;
constexpr int stretched_reach = 40 * fine; // for what it can get no nearer to

template <class Suits>
Entity* nearest(Game& game, Spot to, int reach, Suits suits) {
    Entity* best = nullptr;
    game.crowd.for_each_near(to, reach, [&](const SpatialGrid::Member& member) {
        Entity& other = game.state.entities[member.index];
        if (other.health > 0 && suits(other) && (best == nullptr || squared(other.at - to) < squared(best->at - to))) {
            best = &other;
        }
    });
    return best;
}

Progress approach(Game& game, Entity& worker, const Entity& place) {
    const int gap = game.gap(worker, place);
    const bool has_stopped = !worker.route.active && worker.work > 0;
    const Progress progress = gap <= arms_reach || (has_stopped && gap <= stretched_reach)
                                  ? Progress::arrived
                                  : walk_to(game, worker, game.nearest_spot(place, worker.at), 0);
    if (progress == Progress::going || gap > stretched_reach) { return progress; }
    worker.route = {};
    worker.heading = turned(worker.heading, heading_of(place.at - worker.at), 45);
    return Progress::arrived;
}

void carry_home(Game& game, Entity& worker) {
    const auto is_base = [&](const Entity& other) {
        return other.owner == worker.owner && game.kind_of(other).role == Role::base && other.ticks_left == 0;
    };
    const Entity* base = nearest(game, worker.at, 320 * fine, is_base);
    if (!base) { base = nearest(game, worker.at, 12'000 * fine, is_base); }
    const Progress progress = base ? approach(game, worker, *base) : Progress::stuck;
    if (progress == Progress::stuck) { finish_order(worker); }
    if (progress != Progress::arrived) { return; }
    Side& side = game.state.side[worker.owner];
    (worker.carries_gas ? side.gas : side.ore) += worker.amount;
    side.gathered += std::exchange(worker.amount, 0);
    if (worker.orders.size() > 1) { finish_order(worker); }
}

void start_building(Game& game, Entity& worker) {
    Order& order = worker.orders.front();
    const Kind& kind = game.rules.kinds[order.value];
    Side& side = game.state.side[worker.owner];
    std::optional<Refusal> fault = game.site().fault_of(kind, tiles_of(kind, pixel_of(order.at)));
    if (!fault) { fault = fault_in_making(game.rules, game.state, worker.owner, order.value); }
    if (fault) {
        game.refuse(worker.owner, *fault, order.at);
        return finish_order(worker);
    }
    side.ore -= kind.ore;
    side.gas -= kind.gas;
    Entity& building = game.spawn(order.value, worker.owner, order.at);
    building.ticks_left = kind.ticks;
    building.health = std::max(kind.health / 10, 1);
    if (Entity* vent = nearest(game, building.at, fine,
                               [&](const Entity& other) { return game.kind_of(other).role == Role::vent; })) {
        building.amount = vent->amount;
        vent->health = 0;
    }
    order.target = building.id;
    building.builder = worker.id;
    if (!kind.needs_builder) { finish_order(worker); }
}

// Unless it has since been given other work, or sent away.
void put_builder_on_gas(Game& game, const Entity& refinery) {
    Entity* const worker = game.find(refinery.builder);
    const auto is_routine = [&](const Order& order) {
        return order.kind == Order::Kind::gather || order.target == refinery.id;
    };
    if (worker != nullptr && worker->owner == refinery.owner && game.kind_of(*worker).role == Role::worker &&
        std::ranges::all_of(worker->orders, is_routine) &&
        (!worker->orders.empty() || game.gap(*worker, refinery) <= stretched_reach)) {
        give_order(*worker, {Order::Kind::gather, refinery.at, {}, refinery.id});
    }
}

// Half as fast again as it was built, for a crystal each time.
void repair(Game& game, const Entity& worker, Entity& machine) {
    constexpr int ticks_between_welds = 8;
    const Kind& kind = game.kind_of(machine);
    Side& side = game.state.side[worker.owner];
    if ((game.state.tick + worker.id) % ticks_between_welds != 0 || side.ore == 0) { return; }
    --side.ore;
    machine.health =
        std::min(machine.health + std::max(kind.health * ticks_between_welds * 3 / 2 / std::max(kind.ticks, 200), 1),
                 kind.health);
}

void research(Game& game, const Entity& building, int upgrade) {
    Side& side = game.state.side[building.owner];
    const Bonus& more = game.rules.kinds[upgrade].upgrade;
    side.upgrades.push_back(upgrade);
    side.bonus = {side.bonus.damage + more.damage, side.bonus.armour + more.armour, side.bonus.range + more.range,
                  side.bonus.speed_percent + more.speed_percent};
    game.events.push_back({Event::Kind::finished, building.at, building.owner, upgrade});
}

void bring_out(Game& game, const Entity& building, int index) {
    constexpr int far_warp_ticks = 3 * warp_ticks; // in which it can be shot, and cannot answer
    const Kind& kind = game.rules.kinds[index];
    const bool has_rally = building.rally.kind != Order::Kind::none;
    const bool warps_far = has_rally && kind.warps_in && kind.role == Role::fighter &&
                           is_in_field(game.rules, game.state, building.owner, building.rally.at);
    const Spot towards = has_rally ? building.rally.at : building.at + Spot{game.roll(64) - 32, 100} * fine;
    const Spot door = game.nearest_spot(building, building.at + with_length(towards - building.at, 200 * fine));
    Entity& unit = game.spawn(index, building.owner,
                              warps_far ? towards + along(game.roll(360), 24 * fine)
                                        : door + with_length(towards - building.at, kind.radius()));
    if (kind.warps_in) { unit.ticks_left = warps_far ? far_warp_ticks : warp_ticks; }
    unit.heading = unit.aim = heading_of(towards - building.at);
    if (has_rally && !warps_far) {
        unit.orders = {building.rally};
        if (kind.role != Role::worker) { unit.orders.front().kind = Order::Kind::move; }
    }
    ++game.state.side[building.owner].made;
    game.events.push_back({Event::Kind::finished, unit.at, unit.owner, unit.kind});
}

void advance(Game& game, Entity& unfinished) {
    const Kind& kind = game.kind_of(unfinished);
    const auto health_at = [&](int left) { return kind.health - kind.health * 9 / 10 * left / kind.ticks; };
    if (kind.stands()) { unfinished.health += health_at(unfinished.ticks_left - 1) - health_at(unfinished.ticks_left); }
    unfinished.health = std::min(unfinished.health, kind.health);
    if (--unfinished.ticks_left == 0 && kind.stands()) {
        ++game.state.side[unfinished.owner].made;
        game.events.push_back({Event::Kind::finished, unfinished.at, unfinished.owner, unfinished.kind});
        if (kind.role == Role::refinery) { put_builder_on_gas(game, unfinished); }
    }
}

} // namespace

bool is_source_for(const Game& game, const Entity& worker, const Entity& source) {
    const Role role = game.kind_of(source).role;
    return source.amount > 0 &&
           (role == Role::ore || (role == Role::refinery && source.owner == worker.owner && source.ticks_left == 0));
}

void gather(Game& game, Entity& worker) {
    if (worker.amount > 0) { return carry_home(game, worker); }
    Order& order = worker.orders.front();
    const auto ore_near = [&](int reach, Tick free_by) {
        return nearest(game, order.at, reach * fine, [&](const Entity& other) {
            return game.kind_of(other).role == Role::ore && other.ready <= free_by;
        });
    };
    Entity* source = game.find(order.target);
    if (source == nullptr || !is_source_for(game, worker, *source)) {
        source = ore_near(400, INT32_MAX);
        worker.work = 0;
    }
    if (!source) { return finish_order(worker); }
    order = {Order::Kind::gather, source->at, {}, source->id};
    const Progress progress = approach(game, worker, *source);
    if (progress == Progress::stuck) { return finish_order(worker); }
    if (progress == Progress::going) { return; }

    const bool is_gas = game.kind_of(*source).role == Role::refinery;
    const int ticks = game.rules.gather_ticks / (is_gas ? 2 : 1);
    if (worker.work == 0 && source->ready > game.state.tick) { // one at a time
        if (const Entity* other = is_gas ? nullptr : ore_near(130, game.state.tick)) { order.target = other->id; }
        return;
    }
    if (worker.work == 0) { source->ready = game.state.tick + ticks; }
    worker.action = Action::gather;
    if (++worker.work < ticks) { return; }
    worker.work = 0;
    worker.carries_gas = is_gas;
    worker.amount = std::min(game.rules.load, source->amount);
    source->amount -= worker.amount;
    if (source->amount == 0 && !is_gas) { source->health = 0; }
}

void build(Game& game, Entity& worker) {
    const Order& order = worker.orders.front();
    Entity* building = game.find(order.target);
    const bool repairs = building != nullptr && can_repair(game.rules, worker, *building);
    if (order.target != 0 && !repairs && (building == nullptr || building->ticks_left == 0)) {
        return finish_order(worker);
    }
    const Entity plan{.kind = order.value, .at = order.at};
    const Progress progress = approach(game, worker, building ? *building : plan);
    if (progress == Progress::stuck) {
        game.refuse(worker.owner, Refusal::unreachable, order.at);
        return finish_order(worker);
    }
    if (progress == Progress::going) { return; }
    if (!building) { return start_building(game, worker); }
    worker.action = Action::build;
    worker.work = 1;
    if (repairs) { return repair(game, worker, *building); }
    building->builder = worker.id;
    // A second worker does not hurry it.
    if (std::exchange(building->ready, game.state.tick) != game.state.tick) { advance(game, *building); }
}

void grow(Game& game, Entity& unfinished) {
    // Growing adds health, which would bring back one that was given up earlier in this tick.
    if (unfinished.health > 0 && !game.kind_of(unfinished).needs_builder) { advance(game, unfinished); }
}

void produce(Game& game, Entity& building) {
    if (building.queue.empty()) { return; }
    const Kind& kind = game.rules.kinds[building.queue.front()];
    building.action = Action::build;
    if (++building.work < kind.ticks) { return; }
    kind.role == Role::upgrade ? research(game, building, building.queue.front())
                               : bring_out(game, building, building.queue.front());
    building.work = 0;
    building.queue.erase(building.queue.begin());
}

void count_supply(Game& game) {
    for (Side& side : game.state.side) { side.supply = side.supply_used = 0; }
    for (const Entity& entity : game.state.entities) {
        if (entity.owner == neutral || entity.fades != 0) { continue; }
        Side& side = game.state.side[entity.owner];
        side.supply_used += game.kind_of(entity).supply;
        for (const int kind : entity.queue) { side.supply_used += game.rules.kinds[kind].supply; }
        if (entity.ticks_left == 0) {
            side.supply = std::min(side.supply + game.kind_of(entity).provides, game.rules.supply_cap);
        }
    }
}

} // namespace craterline::sim

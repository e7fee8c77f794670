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
    if (!fault) { fault = fault_in_price(side, kind); }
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
    if (!kind.needs_builder) { finish_order(worker); }
}

void advance(Game& game, Entity& unfinished) {
    const Kind& kind = game.kind_of(unfinished);
    const auto health_at = [&](int left) { return kind.health - kind.health * 9 / 10 * left / kind.ticks; };
    if (kind.stands()) { unfinished.health += health_at(unfinished.ticks_left - 1) - health_at(unfinished.ticks_left); }
    unfinished.health = std::min(unfinished.health, kind.health);
    if (--unfinished.ticks_left == 0 && kind.stands()) {
        ++game.state.side[unfinished.owner].made;
        game.events.push_back({Event::Kind::finished, unfinished.at, unfinished.owner, unfinished.kind});
    }
}

} // namespace

std::optional<Refusal> fault_in_price(const Side& side, const Kind& kind) {
    if (side.ore < kind.ore) { return Refusal::ore; }
    if (side.gas < kind.gas) { return Refusal::gas; }
    return kind.supply > 0 && side.supply_used + kind.supply > side.supply ? std::optional(Refusal::supply)
                                                                           : std::nullopt;
}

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
    if (order.target != 0 && (building == nullptr || building->ticks_left == 0)) { return finish_order(worker); }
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
    const bool has_rally = building.rally.kind != Order::Kind::none;
    const Spot towards = has_rally ? building.rally.at : building.at + Spot{game.roll(64) - 32, 100} * fine;
    const Spot door = game.nearest_spot(building, building.at + with_length(towards - building.at, 200 * fine));
    Entity& unit =
        game.spawn(building.queue.front(), building.owner, door + with_length(towards - building.at, kind.radius()));
    unit.ticks_left = kind.warps_in ? warp_ticks : 0;
    unit.heading = unit.aim = heading_of(towards - building.at);
    if (has_rally) { unit.orders = {building.rally}; }
    if (has_rally && kind.role != Role::worker) { unit.orders.front().kind = Order::Kind::move; }
    building.work = 0;
    building.queue.erase(building.queue.begin());
    ++game.state.side[building.owner].made;
    game.events.push_back({Event::Kind::finished, unit.at, unit.owner, unit.kind});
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

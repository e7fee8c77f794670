#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int tolerated_overlap = fine; // so that a group at rest stays at rest
constexpr int room_at_rest = 5 * fine;  // less than a march leaves, so that one stays as it has arrived
constexpr int hardest_push = 3 * fine;
constexpr int widest_neighbour = 20 * fine;

enum class CollisionGroup : std::uint8_t { none, ground, air };

struct Body {
    CollisionGroup group = CollisionGroup::none;
    bool moves = false, anchored = false;
    int radius = 0;
};

// Workers at work pass through others, or a line of crystals would jam.
Body body_of(const Game& game, const Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const bool is_loose = kind.stands() || kind.role == Role::monster || entity.lands != 0 || entity.route.escaping ||
                          entity.doing() == Order::Kind::gather || entity.doing() == Order::Kind::build;
    const CollisionGroup group = kind.flies() ? CollisionGroup::air : CollisionGroup::ground;
    return {is_loose ? CollisionGroup::none : group, entity.step != Spot{}, entity.anchored,
            std::min(kind.radius(), widest_neighbour)};
}

// In eighths of the overlap: those at rest make way for those on the move, and nobody moves one that stands its ground.
int share_of(const Body& own, const Body& other) {
    if (other.anchored) { return own.anchored ? 3 : 8; }
    if (own.anchored) { return 0; }
    if (own.moves == other.moves) { return 4; }
    return own.moves ? 2 : 6;
}

// One that is kept from its foe by those already fighting walks along behind them, always the same way, to the end of
// their line. That makes the arc.
Spot flanking_step(const Entity& entity) {
    const int slot = entity.orders.empty() ? 0 : entity.orders.front().slot.x;
    const bool goes_right = slot == 0 ? entity.id % 2 == 0 : slot > 0;
    return right_of(goes_right ? entity.step : Spot{} - entity.step);
}

int room_between(const Body& own, const Body& other) {
    const bool are_at_rest = !own.moves && !other.moves && !own.anchored && !other.anchored;
    return own.radius + other.radius + (are_at_rest ? room_at_rest : 0);
}

Spot push_on(Game& game, std::span<const Body> bodies, std::size_t index) {
    Entity& entity = game.state.entities[index];
    const Body& own = bodies[index];
    Spot push;
    const bool chases = entity.foe != 0 || entity.doing() == Order::Kind::attack;
    bool is_kept_back = false;
    entity.meets_settled = false;
    game.crowd.for_each_near(
        entity.at, own.radius + widest_neighbour + room_at_rest, [&](const SpatialGrid::Member& member) {
            const Body& other = bodies[member.index];
            Spot away = entity.at - member.at;
            const int room = room_between(own, other);
            if (other.group != own.group || static_cast<std::size_t>(member.index) == index || !within(away, room)) {
                return;
            }
            const Entity& neighbour = game.state.entities[member.index];
            if (own.moves && !other.moves && !entity.orders.empty() &&
                neighbour.settled_at == entity.orders.front().at) {
                entity.meets_settled = true;
            }
            if (away == Spot{}) { away = along(entity.id * 47 % 360, 16); }
            const int distance = std::max(length(away), 1);
            const int overlap = room - distance - (own.moves || other.moves ? 0 : tolerated_overlap);
            if (overlap <= 0) { return; }
            push = push + scaled(away, overlap * share_of(own, other) / 8, distance);
            // It steps round what blocks it head on, on the side that it is already nearer to.
            const bool closes_in = dot(entity.step, away) < 0;
            if (closes_in && chases && other.anchored) {
                is_kept_back = true;
            } else if (closes_in && (other.anchored || dot(neighbour.step, away) > 0)) {
                const Spot right = right_of(entity.step);
                push = push + scaled(right, dot(right, away) >= 0 ? 2 : -2, 3);
            }
        });
    if (is_kept_back) { entity.step = flanking_step(entity); }
    return at_most(push, own.moves ? std::max(length(entity.step) * 3 / 2, 2 * fine) : hardest_push);
}

} // namespace

Spot allowed(const Game& game, const Entity& entity, Spot step) {
    const Kind& kind = game.kind_of(entity);
    if (kind.flies() || entity.lands != 0 || entity.route.escaping) { return step; }
    const auto is_open = [&](Spot part) {
        return game.passability.cost(kind.locomotion, square_of(entity.at + part)) != 0;
    };
    const bool across = is_open({step.x, 0});
    const bool down = is_open({0, step.y});
    if (is_open(step) && (across || down)) { return step; }
    if (across && (!down || std::abs(step.x) > std::abs(step.y))) { return {step.x, 0}; }
    return down ? Spot{0, step.y} : Spot{};
}

void move_all(Game& game) {
    std::vector<Entity>& entities = game.state.entities;
    std::vector<Body> bodies(entities.size());
    std::ranges::transform(entities, bodies.begin(), [&](const Entity& entity) { return body_of(game, entity); });
    std::vector<Spot> steps(entities.size());
    for (std::size_t i = 0; i < entities.size(); ++i) {
        // Those that stand their ground are hardly pushed, so they look only now and then.
        const bool looks = bodies[i].group != CollisionGroup::none && !game.kind_of(entities[i]).is_dug_in() &&
                           (!bodies[i].anchored || (game.state.tick + entities[i].id) % 4 == 0);
        const Spot push = looks ? push_on(game, bodies, i) : Spot{};
        steps[i] = entities[i].step + push;
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        Entity& entity = entities[i];
        if (steps[i] == Spot{}) { continue; }
        const Kind& kind = game.kind_of(entity);
        const Spot step = allowed(
            game, entity,
            at_most(steps[i], std::max(length(entity.step), bodies[i].moves ? entity.pace * 3 / 2 : hardest_push)));
        entity.at = game.kept_on_map(entity.at + step);
        if (!bodies[i].moves) { continue; }
        if (kind.turret || entity.doing() != Order::Kind::steer) {
            entity.heading =
                turned(entity.heading, heading_of(entity.step), kind.locomotion == Locomotion::feet ? 45 : 18);
        }
        if (entity.action == Action::idle) { entity.action = Action::move; }
        if (kind.role == Role::monster) { trample(game, entity, length(step)); }
    }
}

} // namespace craterline::sim

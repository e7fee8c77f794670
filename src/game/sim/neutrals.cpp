#include "game/sim/systems.hpp"
#include "scene/scar_rules.hpp"

namespace craterline::sim {
namespace {

constexpr int flight_ticks = 18;
constexpr int crash_damage = 60;

void crash(Game& game, Entity& car) {
    car.health = 0;
    game.crowd.for_each_near(car.at, 40 * fine, [&](const SpatialGrid::Member& member) {
        Entity& other = game.state.entities[member.index];
        if (!game.kind_of(other).flies()) { hurt(game, other, crash_damage, 0); }
    });
}

// Cars keep to roads, people to sidewalks, and a monster away from the starts.
bool likes(const Game& game, const Entity& entity, Spot place) {
    const Kind& kind = game.kind_of(entity);
    if (kind.flies() || game.passability.cost(kind.locomotion, square_of(place)) == 0) { return false; }
    const TerrainKind terrain = game.ground.kind(tile_of(place));
    if (kind.role == Role::car) { return terrain == TerrainKind::road; }
    if (kind.role == Role::person) { return terrain == TerrainKind::sidewalk || terrain == TerrainKind::cement; }
    return std::ranges::none_of(game.state.sites,
                                [&](MapPoint site) { return within(spot_of(site) - place, 560 * fine); });
}

void wander(Game& game, Entity& entity) {
    const int reach = game.kind_of(entity).role == Role::person ? 200 : 520;
    for (int attempt = 0; attempt < 8; ++attempt) {
        const int heading = game.roll(360);
        const Spot place = game.kept_on_map(entity.at + along(heading, (reach / 3 + game.roll(reach)) * fine));
        if (likes(game, entity, place)) {
            return give_order(
                entity,
                {game.kind_of(entity).role == Role::monster ? Order::Kind::attack_move : Order::Kind::move, place});
        }
    }
}

} // namespace

void live(Game& game, Entity& neutral_entity) {
    if (neutral_entity.lands != 0) {
        neutral_entity.step = neutral_entity.flight;
        neutral_entity.heading = (neutral_entity.heading + 50) % 360;
        if (game.state.tick >= neutral_entity.lands) { crash(game, neutral_entity); }
    } else if (!game.kind_of(neutral_entity).stands() && neutral_entity.orders.empty() &&
               (game.state.tick + neutral_entity.id * 7) % 96 == 0) {
        wander(game, neutral_entity);
    }
}

void trample(Game& game, Entity& monster, int distance) {
    const Kind& kind = game.kind_of(monster);
    const int girth = (kind.traits.size.width + kind.traits.size.height) / 2;
    const int stride = std::max(girth * fine * 47 / 100, 8 * fine);
    const int steps = monster.stride / stride;
    monster.stride = (monster.stride + distance) % (2 * stride);
    if (monster.stride / stride != steps) {
        const Spot foot =
            game.kept_on_map(monster.at + along((monster.heading + (steps == 0 ? 90 : 270)) % 360, girth * fine / 5));
        if (leaves_footprint(kind.traits.weight, game.ground.softness(tile_of(foot)))) {
            game.add_scar({ScarKind::footprint, pixel_of(foot), std::clamp(girth / 5, 4, 96), monster.heading});
        }
        game.events.push_back({Event::Kind::stomp, foot, neutral, monster.kind});
    }
    game.crowd.for_each_near(monster.at, kind.radius() + 8 * fine, [&](const SpatialGrid::Member& member) {
        Entity& other = game.state.entities[member.index];
        const Kind& its = game.kind_of(other);
        const bool is_small = its.locomotion == Locomotion::feet && its.radius() * 3 < kind.radius();
        if (its.role == Role::tree || its.role == Role::person || is_small) { other.health = 0; }
        if (its.locomotion == Locomotion::wheels && other.lands == 0) {
            other.lands = game.state.tick + flight_ticks;
            const int heading = (heading_of(other.at - monster.at) + 330 + game.roll(60)) % 360;
            other.flight = along(heading, (7 + game.roll(6)) * fine);
            give_order(other, {});
        }
    });
}

} // namespace craterline::sim

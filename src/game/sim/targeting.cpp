// Whom a unit shoots at, when it has not been told.
#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

// What shoots back comes first, then workers, then buildings.
int cost_of_target(const Game& game, const Entity& target, int gap) {
    const Kind& kind = game.kind_of(target);
    if (kind.weapon.damage == 0 || target.ticks_left > 0) { return gap + 400 * fine; }
    return gap + (kind.role == Role::worker ? 64 * fine : 0);
}

} // namespace

int range_of(const Game& game, const Entity& entity) {
    constexpr int arms_length = 32; // no upgrade lengthens that
    const Kind& kind = game.kind_of(entity);
    return kind.weapon.range + (kind.weapon.range > arms_length ? game.bonus_of(entity.owner, kind).range : 0);
}

int notice_range(const Game& game, const Entity& entity, bool chases) {
    const int range = range_of(game, entity);
    return (chases ? std::max(range + 48, 224) : range) * fine;
}

bool can_hit(const Game& game, const Entity& attacker, const Entity& target) {
    const Weapon& weapon = game.kind_of(attacker).weapon;
    const Kind& kind = game.kind_of(target);
    return weapon.damage > 0 && target.health > 0 && kind.role != Role::ore && kind.role != Role::vent &&
           target.id != attacker.id && (kind.flies() ? weapon.hits_air : weapon.hits_ground);
}

Entity* choose_target(Game& game, const Entity& entity, bool chases) {
    const int range = notice_range(game, entity, chases);
    const int least_gap = game.kind_of(entity).weapon.least_range * fine;
    const PlayerMask allies = game.state.allies_of(entity.owner);
    Entity* best = nullptr;
    int least = INT32_MAX;
    game.crowd.for_each_near(
        entity.at, range + widest_target,
        [&](const SpatialGrid::Member& member) {
            Entity& other = game.state.entities[member.index];
            // A monster is left alone until it attacks.
            const bool is_hostile = other.owner != entity.owner && (allies & mask_of(other.owner)) == 0 &&
                                    (other.owner != neutral || other.foe != 0);
            if (!is_hostile || (least < range && !within(member.at - entity.at, least + widest_target)) ||
                !can_hit(game, entity, other)) {
                return;
            }
            const int gap = game.gap(entity, other);
            const int cost = cost_of_target(game, other, gap);
            if (gap <= range && gap >= least_gap && cost < least && game.sees(entity.owner, other)) {
                least = cost;
                best = &other;
            }
        },
        ~allies);
    return best;
}

} // namespace craterline::sim

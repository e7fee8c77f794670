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

int notice_range(const Kind& kind, bool chases) {
    return (chases ? std::max(kind.weapon.range + 48, 192) : kind.weapon.range) * fine;
}

bool can_hit(const Game& game, const Entity& attacker, const Entity& target) {
    const Weapon& weapon = game.kind_of(attacker).weapon;
    const Kind& kind = game.kind_of(target);
    return weapon.damage > 0 && target.health > 0 && kind.role != Role::ore && kind.role != Role::vent &&
           target.id != attacker.id && (kind.flies() ? weapon.hits_air : weapon.hits_ground);
}

Entity* choose_target(Game& game, const Entity& entity, bool chases) {
    const int range = notice_range(game.kind_of(entity), chases);
    Entity* best = nullptr;
    int least = INT32_MAX;
    game.crowd.for_each_near(
        entity.at, range + widest_target,
        [&](const SpatialGrid::Member& member) {
            Entity& other = game.state.entities[member.index];
            // A monster is left alone until it attacks.
            const bool is_hostile = other.owner != entity.owner && (other.owner != neutral || other.foe != 0);
            if (!is_hostile || (least < range && !within(member.at - entity.at, least + widest_target)) ||
                !can_hit(game, entity, other)) {
                return;
            }
            const int gap = game.gap(entity, other);
            const int cost = cost_of_target(game, other, gap);
            if (gap <= range && cost < least && game.sees(entity.owner, other)) {
                least = cost;
                best = &other;
            }
        },
        ~mask_of(entity.owner));
    return best;
}

} // namespace craterline::sim

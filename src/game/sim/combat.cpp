#include "game/sim/systems.hpp"

namespace craterline::sim {
namespace {

constexpr int turret_turn = 14, body_turn = 45;
constexpr int ticks_between_alerts = 20 * ticks_a_second;
constexpr Tick longest_reveal = 48;

int level_at(const Game& game, Spot at) { return game.setting.terrain->cells[cell_at(pixel_of(at))].level; }

// Rubble shelters those on foot from what flies at them.
int past_cover(const Game& game, const Entity& target, const Weapon& weapon, int damage) {
    const bool is_sheltered = weapon.speed != 0 && game.kind_of(target).locomotion == Locomotion::feet &&
                              game.ground.kind(tile_of(target.at)) == TerrainKind::rocky;
    return is_sheltered ? damage * (100 - game.rules.cover_percent) / 100 : damage;
}

void splash(Game& game, const Shot& shot, const Weapon& weapon, int damage) {
    game.crowd.for_each_near(shot.at, weapon.splash * fine + widest_target, [&](const SpatialGrid::Member& member) {
        Entity& other = game.state.entities[member.index];
        const Kind& kind = game.kind_of(other);
        if (other.id == shot.target || (game.state.are_allies(shot.owner, other.owner) && !shot.is_bomb) ||
            (kind.flies() != shot.in_air && !shot.is_bomb)) {
            return;
        }
        const int gap = length(game.nearest_spot(other, shot.at) - shot.at) - (kind.stands() ? 0 : kind.radius());
        if (gap <= weapon.splash * fine) {
            hurt(game, other, past_cover(game, other, weapon, gap <= weapon.splash * fine / 3 ? damage : damage / 2),
                 shot.source);
        }
    });
}

void land(Game& game, Shot shot) {
    const Weapon& weapon = shot.is_bomb ? game.rules.bombs[shot.kind].weapon : game.rules.kinds[shot.kind].weapon;
    const int damage =
        weapon.damage + (shot.is_bomb ? 0 : game.bonus_of(shot.owner, game.rules.kinds[shot.kind]).damage);
    if (Entity* target = game.find(shot.target)) {
        shot.at = game.nearest_spot(*target, shot.at);
        hurt(game, *target, past_cover(game, *target, weapon, damage), shot.source);
    }
    if (weapon.splash > 0) { splash(game, shot, weapon, damage); }
    if (weapon.scar == ScarKind::crater || shot.is_bomb) {
        game.events.push_back({Event::Kind::blast, shot.at, shot.owner, weapon.splash});
    }
    if (shot.is_bomb || shot.bombards) {
        game.add_effect(shot.is_bomb ? game.rules.bombs[shot.kind].effect : "explosion_small", shot.at);
    }
    if (weapon.scar && !shot.in_air && (shot.bombards || game.roll(100) < weapon.scar_percent)) {
        game.add_scar({*weapon.scar, pixel_of(shot.at), weapon.scar_radius});
    }
}

} // namespace

void shoot(Game& game, Entity& entity, Shot shot) {
    const Kind& kind = game.kind_of(entity);
    const int bearing = heading_of(shot.at - entity.at);
    entity.aim = turned(entity.aim, bearing, kind.turret ? turret_turn : body_turn);
    if (!kind.turret && !kind.stands()) { entity.heading = entity.aim; }
    entity.anchored = entity.step == Spot{};
    if (entity.aim != bearing) { return; }
    entity.action = Action::attack;
    if (game.state.tick < entity.ready) { return; }
    entity.ready = game.state.tick + kind.weapon.cooldown + game.roll(3) - 1;
    entity.revealed_until = game.state.tick + longest_reveal;
    game.events.push_back({Event::Kind::shot, entity.at, entity.owner, entity.kind});
    const bool is_uphill =
        !kind.flies() && !shot.in_air && kind.weapon.speed != 0 && level_at(game, shot.at) > level_at(game, entity.at);
    if (entity.fades != 0 || (is_uphill && game.roll(100) < game.rules.uphill_miss_percent)) { return; }
    if (shot.bombards) {
        const int astray = game.roll(360);
        shot.at = game.kept_on_map(shot.at + along(astray, game.roll(20 * fine)));
    }
    shot.lands =
        game.state.tick + (kind.weapon.speed == 0 ? 0 : length(shot.at - entity.at) / (kind.weapon.speed * fine));
    std::tie(shot.kind, shot.owner, shot.source) = std::tuple(entity.kind, entity.owner, entity.id);
    game.state.shots.push_back(shot);
}

bool attack(Game& game, Entity& entity, Entity& target, bool chases) {
    const Kind& kind = game.kind_of(entity);
    // Once it has started, a step back by the target does not stop it.
    const int slack = game.state.tick < entity.ready ? 8 : 0;
    const int gap = game.gap(entity, target);
    if (gap < kind.weapon.least_range * fine) { return false; }
    if (gap > (range_of(game, entity) + slack) * fine) {
        return chases && walk_to(game, entity, game.nearest_spot(target, entity.at), 0) != Progress::stuck;
    }
    if (chases) { entity.route = {}; }
    shoot(game, entity, {.in_air = game.kind_of(target).flies(), .target = target.id, .at = target.at});
    return true;
}

bool fight(Game& game, Entity& entity, bool chases) {
    const Kind& kind = game.kind_of(entity);
    if (kind.weapon.damage == 0) { return false; }
    Entity* foe = game.find(entity.foe);
    const bool has_lost_foe = entity.foe != 0 && (foe == nullptr || !game.sees(entity.owner, *foe) ||
                                                  !within(foe->at - entity.at, 2 * notice_range(game, entity, true)));
    if (has_lost_foe) { foe = nullptr; }
    if (has_lost_foe || (game.state.tick + entity.id) % (foe ? 24 : 8) == 0) {
        Entity* better = choose_target(game, entity, chases);
        foe = better ? better : foe;
    }
    const bool fights = foe != nullptr && attack(game, entity, *foe, chases);
    entity.foe = fights ? foe->id : 0;
    return fights;
}

void bombard(Game& game, Entity& entity, Spot at) {
    const Kind& kind = game.kind_of(entity);
    if (kind.weapon.least_range > 0 && within(at - entity.at, kind.weapon.least_range * fine + kind.radius())) {
        game.refuse(entity.owner, Refusal::cannot_hit, at);
        return finish_order(entity);
    }
    const Progress progress = walk_to(game, entity, at, range_of(game, entity) * fine);
    if (progress == Progress::arrived) { shoot(game, entity, {.bombards = true, .at = at}); }
    if (progress == Progress::stuck) { finish_order(entity); }
}

void hurt(Game& game, Entity& victim, int damage, Id source) {
    const Kind& kind = game.kind_of(victim);
    if (kind.role == Role::ore || kind.role == Role::vent) { return; }
    damage *= victim.fades != 0 ? 2 : 1;
    const int absorbed = std::min(damage, victim.shields);
    victim.shields -= absorbed;
    victim.hurt_at = game.state.tick;
    if (damage > absorbed) {
        victim.health -= std::max(damage - absorbed - kind.armour - game.bonus_of(victim.owner, kind).armour, 1);
    }
    const Entity* attacker = game.find(source);
    if (attacker != nullptr && victim.foe == 0 && !game.state.are_allies(attacker->owner, victim.owner) &&
        kind.role != Role::worker && can_hit(game, victim, *attacker)) {
        victim.foe = source;
    }
    if (victim.doing() == Order::Kind::steer || (attacker != nullptr && attacker->doing() == Order::Kind::steer)) {
        game.events.push_back(
            {Event::Kind::hit, attacker ? attacker->at : victim.at, neutral, damage, victim.id, source});
    }
    if (victim.owner != neutral && game.state.tick >= game.state.side[victim.owner].next_alert) {
        game.state.side[victim.owner].next_alert = game.state.tick + ticks_between_alerts;
        game.events.push_back({Event::Kind::attacked, victim.at, victim.owner, victim.kind});
    }
}

void land_shots(Game& game) {
    const auto is_due = [&](const Shot& shot) { return shot.lands <= game.state.tick; };
    for (const Shot& shot : game.state.shots) {
        if (is_due(shot)) { land(game, shot); }
    }
    std::erase_if(game.state.shots, is_due);
}

void use_ability(Game& game, Entity& entity) {
    const Kind& kind = game.kind_of(entity);
    const Tick until = game.state.tick + kind.ability_ticks;
    entity.ability_ready = game.state.tick + kind.ability_cooldown;
    if (kind.ability == Ability::cloak) { entity.cloaked_until = until; }
    if (kind.ability == Ability::siege && kind.becomes) {
        entity.kind = *kind.becomes;
        entity.ready = entity.rooted_until = until;
        give_order(entity, {});
    }
    if (kind.ability != Ability::hallucinate) { return; }
    // Two copies of the toughest fighter at hand.
    const Entity* model = &entity;
    for (const Entity& other : game.state.entities) {
        if (other.owner == entity.owner && game.kind_of(other).role == Role::fighter &&
            within(other.at - entity.at, 160 * fine) && game.kind_of(other).health > game.kind_of(*model).health) {
            model = &other;
        }
    }
    for (const int side : {90, 270}) {
        Entity& copy =
            game.spawn(model->kind, entity.owner, model->at + along((model->heading + side) % 360, 24 * fine));
        copy.fades = until;
        copy.heading = copy.aim = model->heading;
        if (model->doing() != Order::Kind::steer) { copy.orders = model->orders; }
        game.add_effect("plasma_burst", copy.at);
    }
}

} // namespace craterline::sim

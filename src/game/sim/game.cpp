#include "game/sim/game.hpp"

#include "base/math/hash.hpp"
#include "scene/scar_rules.hpp"

namespace craterline::sim {
namespace {

MapPosition position_at(Spot at) { return position_of(pixel_of(at)); }

} // namespace

Game::Game(std::shared_ptr<const Rules> game_rules, State saved, const Frame& frame)
    : shared_rules(std::move(game_rules)),
      rules(*shared_rules),
      setting(frame.setting),
      state(std::move(saved)),
      ground(frame.ground),
      creep(frame.creep),
      visible(frame.visible),
      passability(rules, *setting.terrain, ground),
      paths(passability),
      crowd(creep.size()),
      sight(*setting.terrain) {
    for (const Entity& entity : state.entities) { occupy(entity, true); }
    changed_ground.clear();
}

Entity* Game::find(Id id) {
    const Entity* found = id > 0 ? state.entity(id) : nullptr;
    return found != nullptr && found->health > 0 ? &state.entities[found - state.entities.data()] : nullptr;
}

int Game::roll(int below) { return static_cast<int>(scramble(++state.dice) % below); }

Spot Game::kept_on_map(Spot at) const {
    const Size size = setting.terrain->pixels();
    return {std::clamp(at.x, 0, size.width * fine - 1), std::clamp(at.y, 0, size.height * fine - 1)};
}

Spot Game::nearest_spot(const Entity& of, Spot from) const {
    const Spot half{kind_of(of).tiles.width * 16 * fine, kind_of(of).tiles.height * 16 * fine};
    return {std::clamp(from.x, of.at.x - half.x, of.at.x + half.x),
            std::clamp(from.y, of.at.y - half.y, of.at.y + half.y)};
}

int Game::gap(const Entity& from, const Entity& to) const {
    const int radii = kind_of(from).radius() + (kind_of(to).stands() ? 0 : kind_of(to).radius());
    return std::max(length(nearest_spot(to, from.at) - from.at) - radii, 0);
}

bool Game::sees(PlayerId player, const Entity& entity) const {
    if (state.are_allies(player, entity.owner)) { return true; }
    if (entity.cloaked_until > state.tick && (entity.detected_by & mask_of(player)) == 0) { return false; }
    const Size size = kind_of(entity).traits.size;
    const TileRect tiles =
        tiles_under(MapRect::at(pixel_of(entity.at) - MapPoint{size.width / 2, size.height / 2}, size));
    PlayerMask seeing = 0;
    for_each_point(tiles.clipped(visible.bounds()), [&](TilePoint tile) { seeing |= visible[tile]; });
    return player == neutral || (seeing & mask_of(player)) != 0;
}

Site Game::site() const {
    Site truth{*setting.terrain, creep};
    const auto add = [&](const Entity& entity) {
        if (kind_of(entity).stands()) {
            truth.standing.push_back({tiles_of(kind_of(entity), pixel_of(entity.at)), kind_of(entity).role});
        }
    };
    std::ranges::for_each(state.entities, add);
    std::ranges::for_each(born_, add);
    return truth;
}

void Game::occupy(const Entity& entity, bool standing) {
    const Kind& kind = kind_of(entity);
    if (!kind.stands()) { return; }
    const TileRect tiles = tiles_of(kind, pixel_of(entity.at));
    const Blocker blocker = kind.role == Role::tree ? Blocker::tree : Blocker::building;
    passability.block(tiles, standing ? blocker : Blocker::none);
    if (standing) { changed_ground.push_back(tiles); }
}

Entity& Game::spawn(int kind_index, PlayerId owner, Spot at) {
    const Kind& kind = rules.kinds[kind_index];
    at = kept_on_map(kind.stands() ? spot_of(middle_of(tiles_of(kind, pixel_of(at)))) : at);
    if (!kind.stands() && !kind.flies() && passability.cost(kind.locomotion, square_of(at)) == 0) {
        at = middle_of(passability.nearest(kind.locomotion, at).value_or(square_of(at)));
    }
    Entity& entity = born_.emplace_back(Entity{.id = ++state.last_id,
                                               .kind = kind_index,
                                               .owner = owner,
                                               .at = at,
                                               .health = kind.health,
                                               .shields = kind.shields});
    if (kind.role == Role::ore || kind.role == Role::vent) { entity.amount = kind.provides; }
    occupy(entity, true);
    for (Entity& other : kind.stands() ? std::span(state.entities) : std::span<Entity>()) {
        const Kind& its = kind_of(other);
        if (its.stands() || its.flies() || !tiles_of(kind, pixel_of(at)).contains(tile_of(other.at))) { continue; }
        other.at = middle_of(passability.nearest(its.locomotion, other.at).value_or(square_of(other.at)));
    }
    return entity;
}

void Game::add_scar(const Scar& scar) {
    if (!ground.add(scar, state.tick)) { return; }
    report.scars.push_back(scar);
    for (const TilePoint tile : ground.scars()[tile_at(scar.at)]->back()->made_rocky) {
        passability.refresh(TileRect::at(tile, {1, 1}));
        changed_ground.push_back(TileRect::at(tile, {1, 1}));
    }
}

void Game::add_effect(std::string_view name, Spot at) {
    report.effects.push_back({&setting.types->named(name), position_at(at)});
}

void Game::bury(const Entity& entity) {
    const Kind& kind = kind_of(entity);
    occupy(entity, false);
    const bool is_used_up = kind.role == Role::ore || kind.role == Role::vent;
    if (entity.fades != 0) { add_effect("plasma_burst", entity.at); }
    if (is_used_up || entity.fades != 0) { return; }
    report.deaths.push_back(entity.id);
    events.push_back({Event::Kind::death, entity.at, entity.owner, entity.kind});
    if (entity.owner != neutral) { ++state.side[entity.owner].lost; }
    if (const std::optional<Scar> scar = scar_of_death(kind.traits, pixel_of(entity.at))) { add_scar(*scar); }
    const auto vent = std::ranges::find(rules.kinds, Role::vent, &Kind::role);
    if (kind.role == Role::refinery && vent != rules.kinds.end()) {
        spawn(static_cast<int>(vent - rules.kinds.begin()), neutral, entity.at).amount = entity.amount;
    }
}

void Game::settle_entities() {
    const auto is_dead = [](const Entity& entity) { return entity.health <= 0; };
    for (const Entity& entity : state.entities) {
        if (is_dead(entity)) { bury(entity); }
    }
    std::erase_if(state.entities, is_dead);
    for (Entity& entity : born_) {
        occupy(entity, true); // again, for what has taken the place of one that is now gone
        state.entities.push_back(std::move(entity));
    }
    born_.clear();
}

} // namespace craterline::sim

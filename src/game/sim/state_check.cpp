#include "game/sim/state_check.hpp"

#include <set>

#include "base/limits.hpp"

namespace craterline::sim {
namespace {

constexpr int most = 30'000;
constexpr int greatest_slot = 100'000 * fine;
constexpr int greatest_sum = 1'000'000'000; // leaves room to add to it

constexpr bool between(int least, int greatest, std::initializer_list<int> values) {
    return std::min(values) >= least && std::max(values) <= greatest;
}
bool is_in(const auto& table, int index) { return index >= 0 && index < std::ssize(table); }

bool is_sound(const Weapon& w) {
    return between(0, most, {w.damage, w.cooldown}) && between(0, 1000, {w.range, w.splash, w.speed, w.least_range}) &&
           (!w.scar || (*w.scar <= ScarKind::footprint && between(1, limits::scar_radius, {w.scar_radius})));
}

bool is_sound(const Bonus& b, int greatest) {
    return between(0, greatest, {b.damage, b.armour, b.range, b.speed_percent});
}

bool is_sound(const Kind& k, const Rules& rules) {
    const UnitTraits& t = k.traits;
    return k.role <= Role::upgrade && is_sound(k.upgrade, 100) && between(0, 1000, {k.field}) &&
           is_in(rules.kinds, k.needs.value_or(0)) && is_in(rules.kinds, k.ability_needs.value_or(0)) &&
           (!k.becomes ||
            (is_in(rules.kinds, *k.becomes) && rules.kinds[*k.becomes].locomotion == k.locomotion && !k.stands())) &&
           k.locomotion <= Locomotion::none && k.ability <= Ability::siege && is_sound(k.weapon) &&
           between(1, most, {k.health, k.ticks}) && between(0, 32, {k.creep}) &&
           between(k.stands() ? 1 : 0, k.stands() ? 4 : 0, {k.tiles.width, k.tiles.height}) &&
           between(0, most,
                   {k.speed, k.shields, k.armour, k.ore, k.gas, k.supply, k.provides, k.ability_ticks,
                    k.ability_cooldown, t.sight}) &&
           between(1, limits::unit_side, {t.size.width, t.size.height}) && between(0, limits::weight, {t.weight}) &&
           t.leaves.value_or(ScarKind::burn) <= ScarKind::footprint &&
           std::ranges::all_of(k.makes, [&](int made) { return is_in(rules.kinds, made); });
}

bool is_sound(const Waves& w, const Rules& rules) {
    return between(1, most, {w.every, w.worth, w.monster_every}) && between(0, most, {w.first, w.hero_returns}) &&
           between(0, 1000, {w.growth, w.bounty_percent}) &&
           std::ranges::all_of(w.monsters, [&](int kind) { return is_in(rules.kinds, kind); });
}

} // namespace

bool makes_sense(const Rules& rules) {
    std::set<std::string_view> names;
    return !rules.factions.empty() && rules.kinds.size() < limits::unit_types &&
           between(1, most, {rules.load, rules.gather_ticks, rules.supply_cap}) &&
           between(0, 300, {rules.creep_speed_percent, rules.creep_healing, rules.recharge}) &&
           between(0, 100, {rules.cover_percent}) &&
           std::ranges::all_of(
               rules.kinds,
               [&](const Kind& kind) { return is_sound(kind, rules) && names.insert(kind.traits.name).second; }) &&
           std::ranges::all_of(
               rules.factions,
               [&](const Faction& f) {
                   return is_in(rules.kinds, f.base) && is_in(rules.kinds, f.worker) &&
                          is_in(rules.kinds, f.hero.value_or(0));
               }) &&
           is_sound(rules.waves, rules) &&
           std::ranges::all_of(
               rules.bombs, [](const Bomb& bomb) { return is_sound(bomb.weapon); }) &&
           std::ranges::all_of(
               rules.speeds,
               [](const auto& row) { return between(0, 150, {std::ranges::min(row), std::ranges::max(row)}); });
}

bool makes_sense(const State& state, const Rules& rules, Size map_pixels) {
    const auto is_pixel = [&](MapPoint at) { return MapRect::of(map_pixels).contains(at); };
    const auto is_spot = [&](Spot at) { return is_pixel(pixel_of(at)); };
    const auto is_kind = [&](int kind) { return is_in(rules.kinds, kind); };
    const auto is_owner = [&](PlayerId owner) { return owner < state.side.size() || owner == neutral; };
    const auto is_order = [&](const Order& o) {
        if (o.kind == Order::Kind::steer) { return within(o.at, 2 * fine) && between(0, 359, {o.value}); }
        return o.kind < Order::Kind::steer && between(-greatest_slot, greatest_slot, {o.slot.x, o.slot.y}) &&
               is_spot(o.at) && is_spot(o.from) && (o.kind != Order::Kind::build || is_kind(o.value));
    };
    const auto is_entity = [&](const Entity& e) {
        if (!is_kind(e.kind) || !is_owner(e.owner)) { return false; }
        const bool needs_owner =
            e.ticks_left > 0 || !e.queue.empty() ||
            std::ranges::any_of(e.orders, [](const Order& o) { return o.kind >= Order::Kind::gather; });
        const bool can_route = rules.kinds[e.kind].locomotion < Locomotion::air ||
                               (rules.kinds[e.kind].flies() && e.route.marches && !e.route.is_local);
        return is_spot(e.at) && is_spot(e.route.goal) && between(0, 359, {e.heading, e.aim}) &&
               e.action <= Action::build && within(e.flight, 32 * fine) &&
               between(0, most, {e.health, e.shields, e.ticks_left, e.amount, e.work, e.pace}) &&
               between(0, greatest_sum, {e.stride, e.route.stalls}) && is_spot(e.route.checkpoint) &&
               between(0, limits::last_tick, {e.route.checked, e.hurt_at}) && (!needs_owner || e.owner != neutral) &&
               is_order(e.rally) && std::ranges::all_of(e.orders, is_order) &&
               std::ranges::all_of(e.route.points, is_spot) && std::ranges::all_of(e.queue, is_kind) &&
               (can_route || (!e.route.wanted && e.route.points.empty())) &&
               (!e.route.is_local || !e.route.points.empty());
    };
    const auto is_side = [&](const Side& s) {
        return is_in(rules.factions, s.faction) && s.level <= Level::hard && is_spot(s.home) &&
               is_sound(s.bonus, 10'000) && std::ranges::all_of(s.upgrades, is_kind) &&
               between(0, greatest_sum,
                       {s.ore, s.gas, s.supply_used, s.supply, s.gathered, s.made, s.lost, s.plan.trained}) &&
               between(0, greatest_sum / 1000, {s.plan.waves, s.plan.wave_strength});
    };
    return between(0, limits::last_tick,
                   {state.tick, state.last_id, state.siege.wave, state.siege.score, state.last_march}) &&
           between(fewest_sides, most_sides, {static_cast<int>(state.side.size())}) &&
           between(drawn, static_cast<int>(state.side.size()) - 1, {state.winner}) && !state.starts.empty() &&
           std::ranges::all_of(state.starts, is_pixel) && std::ranges::all_of(state.sites, is_pixel) &&
           std::ranges::all_of(state.entities, is_entity) && std::ranges::is_sorted(state.entities, {}, &Entity::id) &&
           std::ranges::all_of(state.side, is_side) && std::ranges::all_of(state.shots, [&](const Shot& s) {
               return is_spot(s.at) && is_owner(s.owner) && (s.is_bomb ? is_in(rules.bombs, s.kind) : is_kind(s.kind));
           });
}

} // namespace craterline::sim

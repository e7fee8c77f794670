#include "scene/world.hpp"

#include <functional>
#include <utility>

namespace craterline {
namespace {

// Finds ids, asked for in rising order, in a list sorted by id.
template <class Item, auto Id>
class Walker {
public:
    explicit Walker(const std::vector<Item>& items) : at_(items.begin()), end_(items.end()) {}

    const Item* find(UnitId id) {
        while (at_ != end_ && std::invoke(Id, *at_) < id) { ++at_; }
        return at_ != end_ && std::invoke(Id, *at_) == id ? &*at_ : nullptr;
    }

private:
    std::vector<Item>::const_iterator at_, end_;
};

Stance stance_of(const UnitReport& report, float usual_heading) {
    const float heading = report.heading.value_or(usual_heading);
    return {report.at, heading, report.turret_heading.value_or(heading)};
}

void begin_action(Unit& unit, Action action, Tick tick) {
    if (action != unit.action) { unit.action_since = tick; }
    unit.action = action;
}

Unit updated(const Unit* was, const UnitReport& report, Tick tick) {
    Unit unit = was ? *was : Unit{.report = report, .action_since = tick};
    if (report.cloaked != unit.report.cloaked) { unit.cloak_since = tick; }
    if (report.burrowed != unit.report.burrowed) { unit.burrow_since = tick; }
    if (report.type != unit.report.type) { unit.action_since = tick; }
    if (report.action) { begin_action(unit, *report.action, tick); }
    unit.report = report;
    unit.now = stance_of(report, unit.now.heading);
    return unit;
}

} // namespace

World::World(Setting setting) : frame_(Frame::before_game(std::move(setting))), sight_(*frame_.setting.terrain) {}

World::World(Frame frame) : frame_(std::move(frame)), sight_(*frame_.setting.terrain), sight_is_given_(true) {}

void World::take_units(const TickReport& report) {
    if (!report.units) {
        before_ = frame_.units;
        return;
    }
    std::swap(before_, frame_.units);
    frame_.units.clear();
    Walker<Unit, &Unit::id> earlier(before_);
    for (const UnitReport& unit : *report.units) {
        frame_.units.push_back(updated(earlier.find(unit.id), unit, report.tick));
    }
}

void World::take_deaths(const TickReport& report) {
    std::erase_if(frame_.dying, [&](const PastUnit& death) { return report.tick - death.tick >= longest_animation; });
    std::vector<UnitId> deaths = report.deaths;
    std::ranges::sort(deaths);
    deaths.erase(std::ranges::unique(deaths).begin(), deaths.end());

    std::vector<UnitId> gone;
    Walker<Unit, &Unit::id> earlier(before_);
    for (const UnitId id : deaths) {
        const Unit* was = earlier.find(id);
        const Unit* listed = frame_.unit(id);
        // What is destroyed may live on as something else under the same id, as a refinery does as its geyser.
        const bool lives_on = was != nullptr && listed != nullptr && was->report.type != listed->report.type;
        const Unit* last = listed != nullptr && !lives_on ? listed : was;
        if (!last) { continue; }
        if (!lives_on) { gone.push_back(id); }
        const PlayerMask own_side = frame_.setting.with_watchers(mask_of(last->report.owner));
        frame_.dying.push_back({*last, report.tick, own_side | (was ? was->seen_by : 0)});
        const std::optional<Scar> scar = scar_of_death(*last->report.type, pixel_at(last->now.at));
        if (scar && !last->report.hallucination && !report.has_all_scars) { frame_.ground.add(*scar, report.tick); }
    }
    std::erase_if(frame_.units, [&](const Unit& unit) { return std::ranges::binary_search(gone, unit.id()); });
}

void World::take_effects(const TickReport& report) {
    std::erase_if(frame_.effects,
                  [&](const Effect& effect) { return report.tick - effect.since >= duration_of(effect); });
    std::vector<MapPosition> muzzles;
    for (const Effect& effect : report.effects) {
        frame_.effects.emplace_back(effect).since = report.tick;
        if (effect.to) { muzzles.push_back(effect.at); }
    }
    std::ranges::sort(muzzles, {}, &MapPosition::y);
    for (Unit& unit : frame_.units) {
        if (muzzles.empty() || unit.shots_are_given) { continue; }
        const auto reach = static_cast<float>(std::max(unit.report.type->size.width, tile_side));
        const std::ranges::subrange level(
            std::ranges::lower_bound(muzzles, unit.now.at.y - reach, {}, &MapPosition::y),
            std::ranges::upper_bound(muzzles, unit.now.at.y + reach, {}, &MapPosition::y));
        unit.shots_are_given =
            std::ranges::any_of(level, [&](MapPosition muzzle) { return std::abs(muzzle.x - unit.now.at.x) <= reach; });
    }
}

void World::advance(const TickReport& report) {
    const Tick tick_before = frame_.tick;
    frame_.tick = frame_.next_tick = report.tick;
    take_units(report);
    take_deaths(report);
    for (Unit& unit : frame_.units) { unit.next = unit.now; }
    if (report.sprites) {
        frame_.sprites = *report.sprites;
    } else if (report.units) {
        frame_.sprites.clear(); // they showed the units as they were
    }
    for (const TileChange& change : report.creep) { frame_.creep[change.tile] = change.value != 0 ? 1 : 0; }
    take_effects(report);
    if (!report.has_all_scars) { footsteps_.mark(frame_); }
    for (const Scar& scar : report.scars) { frame_.ground.add(scar, report.tick); }
    if (report.shapes) { frame_.shapes = *report.shapes; }

    if (report.vision && !std::exchange(sight_is_given_, true)) { std::ranges::fill(frame_.visible.values(), 0); }
    settle_tiles(frame_, sight_is_given_ ? nullptr : &sight_, report);
    settle_units(frame_);
    settle_memory(frame_, before_, tick_before);
    scar_news_.settle(frame_);
}

void World::look_ahead(const TickReport* next) {
    static const std::vector<UnitReport> none;
    frame_.next_tick = next ? next->tick : frame_.tick;
    Walker<UnitReport, &UnitReport::id> later(next != nullptr && next->units ? *next->units : none);
    for (Unit& unit : frame_.units) {
        const UnitReport* then = later.find(unit.id());
        const bool glides = then != nullptr && !then->jump;
        const bool moves = glides && then->at != unit.now.at;
        if (moves && !unit.report.heading) {
            unit.now = stance_of(unit.report, heading_towards(unit.now.at, then->at));
        }
        if (!unit.report.action) { begin_action(unit, moves ? Action::move : Action::idle, frame_.tick); }
        unit.next = glides ? stance_of(*then, unit.now.heading) : unit.now;
    }
}

} // namespace craterline

#include "scene/world.hpp"

#include <utility>

#include "scene/id_walker.hpp"
#include "scene/tick_merge.hpp"

namespace craterline {
namespace {

// So that a feed of nothing but events is not held whole.
constexpr std::size_t longest_queue = 10'000;

// `from` is where it was last reported.
Stance stance_after(const Stance& from, const UnitReport& report) {
    const bool turns = !report.heading && walks_to(from.at, report);
    const float heading = turns ? heading_towards(from.at, report.at) : report.heading.value_or(from.heading);
    return {report.at, heading, report.turret_heading.value_or(heading), report.z};
}

// A step takes from the tick `began` to `tick`. A tick that is reported twice has a step of no time.
void take_step(Unit& unit, const UnitReport& report, Tick began, Tick tick) {
    if (report.cloaked != unit.report.cloaked) { unit.cloak_since = tick; }
    if (report.burrowed != unit.report.burrowed) { unit.burrow_since = tick; }
    const Action if_still = began == tick && unit.inferred.action ? unit.action : Action::idle;
    const Action action = report.action.value_or(walks_to(unit.now.at, report) ? Action::move : if_still);
    const bool changes_type = report.type != unit.report.type;
    if (changes_type || report.clip != unit.report.clip) {
        unit.action_since = tick;
        unit.has_changed_type = changes_type;
    } else if (action != unit.action && report.clip == nullptr) {
        unit.action_since = !report.action && unit.inferred.action ? began : tick;
        unit.has_changed_type = false;
    }
    unit.action = action;
    unit.next = unit.now = stance_after(unit.now, report);
    unit.inferred = {!report.action, !report.heading, !report.turret_heading};
    unit.missed.next = 0;
    unit.report = report;
}

void sort_once_each(std::vector<UnitId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

// What is destroyed may live on as something else under the same id, as a refinery does as its geyser.
bool lives_on(const Unit* was, const UnitReport& listed) { return was != nullptr && was->report.type != listed.type; }

} // namespace

World::World(Setting setting, std::span<const TilePoint> creep)
    : frame_(Frame::before_game(std::move(setting))), sight_(*frame_.setting.terrain) {
    for (const TilePoint tile : creep) { frame_.creep[tile] = 1; }
}

World::World(Frame frame) : frame_(std::move(frame)), sight_(*frame_.setting.terrain), sight_is_given_(true) {}

void World::expect(TickReport report) {
    const bool joins = !queue_.empty() && queue_.back().tick == report.tick;
    if (report.units && !(joins && queue_.back().units)) { ++queued_with_units_; }
    joins ? merge(queue_.back(), report) : queue_.push_back(std::move(report));
    has_looked_ahead_ = false;
}

bool World::awaits_units() const {
    return !frame_.units.empty() && queued_with_units_ == 0 && queue_.size() < longest_queue;
}

void World::play_next() {
    const bool has_units = queue_.front().units.has_value();
    if (!has_units) { look_ahead(); }
    advance(queue_.front());
    queue_.pop_front();
    queued_with_units_ -= has_units ? 1 : 0;
}

void World::take_units(const TickReport& report) {
    const Tick began = frame_.units_tick;
    if (report.units) {
        std::swap(before_, frame_.units);
        frame_.units.clear();
        IdWalker<Unit> earlier(before_);
        for (const UnitReport& listed : *report.units) {
            const Unit* was = earlier.find(listed.id);
            Unit& unit = frame_.units.emplace_back(
                was ? *was : Unit{.report = listed, .now = {listed.at}, .action_since = report.tick});
            take_step(unit, listed, began, report.tick);
        }
    } else {
        before_ = frame_.units;
        if (report.tick == frame_.tick || report.tick < frame_.next_tick) { return; } // they glide on
        for (Unit& unit : frame_.units) { take_step(unit, UnitReport(unit.report), began, report.tick); }
    }
    frame_.units_tick = frame_.next_tick = report.tick;
    has_looked_ahead_ = false;
}

// Gives how many it has added to the dying.
std::size_t World::take_deaths(const TickReport& report) {
    std::erase_if(frame_.dying, [&](const PastUnit& death) { return report.tick - death.tick >= longest_animation; });
    const std::size_t earlier_deaths = frame_.dying.size();
    std::vector<UnitId> deaths = report.deaths;
    sort_once_each(deaths);

    std::vector<UnitId> gone;
    IdWalker<Unit> earlier(before_);
    for (const UnitId id : deaths) {
        const Unit* was = earlier.find(id);
        const Unit* listed = frame_.unit(id);
        const bool listed_dies = listed != nullptr && !lives_on(was, listed->report);
        if (listed_dies) { gone.push_back(id); }
        if (const Unit* last = listed_dies ? listed : was) {
            Unit& dead = frame_.dying.emplace_back(PastUnit{*last, report.tick}).unit;
            dead.next = dead.now;
        }
    }
    std::erase_if(frame_.units, [&](const Unit& unit) { return std::ranges::binary_search(gone, unit.id()); });
    return frame_.dying.size() - earlier_deaths;
}

void World::take_effects(const TickReport& report) {
    std::erase_if(frame_.effects,
                  [&](const Effect& effect) { return report.tick - effect.since >= duration_of(effect); });
    for (const Effect& effect : report.effects) { frame_.effects.emplace_back(effect).since = report.tick; }
    settle_shots(frame_, report.effects);
}

void World::take_scars(const TickReport& report, std::span<const PastUnit> deaths) {
    if (!report.has_all_scars) {
        for (const auto& [unit, tick, known_to] : deaths) {
            const std::optional<Scar> scar = scar_of_death(*unit.report.type, pixel_at(unit.now.at));
            if (scar && !unit.report.hallucination) { frame_.ground.add(*scar, tick, unit.missed.death); }
        }
        footsteps_.mark(frame_);
    }
    for (const Scar& scar : report.scars) { frame_.ground.add(scar, report.tick); }
}

void World::advance(const TickReport& report) {
    const Tick step_began = frame_.units_tick;
    take_units(report);
    frame_.tick = report.tick;
    const std::size_t death_count = take_deaths(report);
    const std::span<PastUnit> deaths = std::span(frame_.dying).last(death_count);
    if (report.sprites) {
        frame_.sprites = *report.sprites;
    } else if (report.units) {
        frame_.sprites.clear(); // they showed the units as they were
    }
    for (const TileChange& change : report.creep) { frame_.creep[change.tile] = change.value != 0 ? 1 : 0; }
    if (report.shapes) { frame_.shapes = *report.shapes; }
    if (report.units) { frame_.notes = report.notes; }
    for (const Stat& stat : report.stats) { set_stat(frame_.stats, stat); }

    if (report.vision && !std::exchange(sight_is_given_, true)) { std::ranges::fill(frame_.visible.values(), 0); }
    settle_tiles(frame_, sight_is_given_ ? nullptr : &sight_, report);
    settle_units(frame_, deaths);
    settle_missed(frame_, deaths, before_, frame_.units_tick > step_began);
    settle_memory(frame_, before_);
    take_effects(report);
    take_scars(report, deaths);
    scar_news_.settle(frame_);
}

// As `advance` will find it once that many reports have been played, the last of which lists the units.
TileGrid<PlayerMask> World::visible_after(std::size_t reports, std::span<const UnitId> dead) {
    bool is_given = sight_is_given_;
    TileGrid<PlayerMask> visible = is_given ? frame_.visible : TileGrid<PlayerMask>(frame_.visible.size());
    for (std::size_t i = 0; i < reports; ++i) {
        if (!queue_[i].vision) { continue; }
        is_given = true;
        apply_vision(frame_.setting, *queue_[i].vision, visible);
    }
    if (is_given) { return visible; }
    for (const UnitReport& unit : *queue_[reports - 1].units) {
        if (!std::ranges::binary_search(dead, unit.id) || lives_on(frame_.unit(unit.id), unit)) {
            sight_.add(frame_.setting, unit);
        }
    }
    return sight_.finish();
}

void World::look_ahead() {
    if (std::exchange(has_looked_ahead_, true) || queued_with_units_ == 0) { return; }
    std::vector<UnitId> dead_on_the_way;
    std::size_t events = 0;
    for (; !queue_[events].units; ++events) {
        dead_on_the_way.insert(dead_on_the_way.end(), queue_[events].deaths.begin(), queue_[events].deaths.end());
    }
    sort_once_each(dead_on_the_way);
    const TickReport& next = queue_[events];
    frame_.next_tick = next.tick;

    std::optional<TileGrid<PlayerMask>> visible_then; // worked out only if someone watches another's unit move
    IdWalker<UnitReport> later(*next.units);
    for (Unit& unit : frame_.units) {
        const UnitReport* then = later.find(unit.id());
        const bool glides = then != nullptr && !then->jump && !std::ranges::binary_search(dead_on_the_way, unit.id());
        unit.next = glides ? stance_after(unit.now, *then) : unit.now;
        if (glides && !unit.inferred.turret_heading && !then->turret_heading) {
            unit.next.turret_heading = unit.now.turret_heading;
        }
        unit.missed.next = 0;
        if (unit.next == unit.now) { continue; }
        // An event on the way may bring it into anyone's sight.
        const PlayerMask watchers =
            (events == 0 ? unit.seen_by : frame_.setting.all_players()) & ~frame_.setting.side_of(unit.report.owner);
        if (watchers == 0) { continue; }
        if (!visible_then) {
            std::vector<UnitId> dead = next.deaths;
            sort_once_each(dead);
            visible_then = visible_after(events + 1, dead);
        }
        const bool tunnels = unit.report.burrowed && then->burrowed;
        unit.missed.next = tunnels ? watchers : watchers & ~seeing(frame_.setting, *then, *visible_then);
    }
}

} // namespace craterline

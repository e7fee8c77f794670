#include "scene/known/knowledge.hpp"

#include "scene/known/explored_terrain.hpp"
#include "scene/snapshot.hpp"

namespace craterline {
namespace {

constexpr UnitId out_of_sight = std::numeric_limits<UnitId>::min(); // a target

Unit outline_of(const SeenUnit& seen, PlayerMask own) {
    const Stance& stance = seen.stance;
    return {.report = {.id = seen.id,
                       .type = seen.type,
                       .at = stance.at,
                       .owner = seen.owner,
                       .flying = seen.flying,
                       .elevation = seen.elevation,
                       .scale = seen.scale,
                       .tint = seen.tint},
            .now = stance,
            .next = stance,
            .seen_by = own};
}

Unit plain_unit(const SeenUnit& seen, const Unit& whole, PlayerMask own) {
    const auto has_missed = [&](PlayerMask players) { return (players & own) != 0; };
    Unit unit = outline_of(seen, own);
    UnitReport& report = unit.report;
    report.health = seen.health;
    report.progress = seen.progress;
    report.shields = seen.shields;
    report.energy = seen.energy;
    report.clip = seen.clip;
    report.hallucination = seen.hallucination;
    report.cloaked = whole.report.cloaked;
    report.burrowed = whole.report.burrowed;
    if (seen.names_target) { report.target = seen.target.value_or(out_of_sight); }
    unit.action = has_missed(whole.missed.action) ? Action::idle : whole.action;
    unit.action_since = has_missed(whole.missed.action_start) ? 0 : whole.action_since;
    // When a change began is known only while it is seen to go on.
    unit.cloak_since = seen.cloak == (report.cloaked ? 1 : 0) ? long_ago : whole.cloak_since;
    unit.burrow_since = seen.burrow == (report.burrowed ? 1 : 0) ? long_ago : whole.burrow_since;
    unit.detected_by = whole.detected_by & own;
    unit.shots_are_given = seen.shots_are_given;
    unit.has_changed_type = whole.has_changed_type && !has_missed(whole.missed.action_start);
    unit.missed = {.action = whole.missed.action & own, .action_start = whole.missed.action_start & own};
    return unit;
}

Unit living_unit(const SeenUnit& seen, const Unit& whole, PlayerId player) {
    const PlayerMask own = mask_of(player);
    Unit unit = plain_unit(seen, whole, own);
    unit.next = unit.now = stance_at_rest(whole, player);
    unit.report.at = unit.now.at;
    // One that has just begun to uncloak shows these before the next tick.
    if (!whole.report.cloaked) {
        unit.report.owner = whole.report.owner;
        unit.report.tint = whole.report.tint;
    }
    unit.inferred = whole.inferred;
    if ((whole.missed.next & own) != 0) { return unit; }
    unit.next = whole.next;
    const bool faces_its_way = whole.inferred.heading && whole.next.at != whole.now.at;
    if (!faces_its_way && (whole.missed.heading & own) != 0) { unit.next.heading = unit.now.heading; }
    if (whole.inferred.turret_heading) { unit.next.turret_heading = unit.next.heading; }
    return unit;
}

// Only whether it was a loss is known of it, besides how it looks.
PastUnit known_death(const SeenUnit& seen, const PastUnit& whole, const Setting& setting, PlayerId player) {
    const PlayerMask own = mask_of(player);
    PastUnit death{outline_of(seen, own), whole.tick, whole.known_to & own};
    death.unit.detected_by = whole.unit.detected_by & death.known_to;
    death.unit.report.hallucination = whole.unit.report.hallucination && setting.confides(seen.owner, player);
    return death;
}

// The snapshot's lists are in the order of the frame's.
void add_units(const Snapshot& seen, const Frame& whole, Frame& known) {
    const PlayerId player = *seen.viewer;
    const PlayerMask own = mask_of(player);
    auto death = whole.dying.begin();
    auto memory = whole.remembered.begin();
    for (const SeenUnit& unit : seen.units) {
        if (unit.presence == Presence::dying) {
            death = std::find_if(death, whole.dying.end(), [&](const PastUnit& past) {
                return past.unit.id() == unit.id && static_cast<float>(seen.time - past.tick) == unit.action_age;
            });
            known.dying.push_back(known_death(unit, *death++, whole.setting, player));
        } else if (unit.presence == Presence::remembered) {
            memory = std::find_if(memory, whole.remembered.end(),
                                  [&](const PastUnit& past) { return (past.known_to & own) != 0; });
            known.remembered.push_back({plain_unit(unit, memory->unit, own), memory->tick, own});
            known.remembered.back().unit.detected_by = 0;
            ++memory;
        } else {
            known.units.push_back(living_unit(unit, *whole.unit(unit.id), player));
        }
    }
}

void add_sprites(const Snapshot& seen, const Frame& whole, Frame& known) {
    auto source = whole.sprites.begin();
    for (const SeenSprite& shown : seen.sprites) {
        RawSprite& sprite = known.sprites.emplace_back(shown.sprite);
        sprite.seen_by = mask_of(*seen.viewer);
        if (!sprite.unit || whole.unit(*sprite.unit) == nullptr) { continue; }
        // Where it was before it glided with its unit.
        source = std::find_if(source, whole.sprites.end(), [&](const RawSprite& each) {
            return each.unit == sprite.unit && each.images == sprite.images;
        });
        sprite.at = (source++)->at;
    }
}

// The stretch of its way, in sight throughout, that it is on at the frame's tick.
std::optional<Effect> part_in_sight(const Effect& effect, const Frame& known) {
    constexpr Tick most_steps = 256;
    const Tick duration = duration_of(effect);
    const auto place = [&](Tick age) {
        return effect.at +
               (effect.to.value_or(effect.at) - effect.at) * (static_cast<float>(age) / static_cast<float>(duration));
    };
    const auto is_seen = [&](Tick age) { return known.visible.value_or(tile_at(place(age)), 0) != 0; };
    Tick first = known.tick - effect.since;
    Tick last = first;
    if (first >= duration || !is_seen(first)) { return std::nullopt; }
    if (!effect.to) { return effect; }
    const Tick step = ceil_div(duration, most_steps);
    while (first > 0 && is_seen(first - std::min(step, first))) { first -= std::min(step, first); }
    while (last < duration && is_seen(last + std::min(step, duration - last))) {
        last += std::min(step, duration - last);
    }
    if (first == 0 && last == duration) { return effect; }
    if (last == known.tick - effect.since) { return std::nullopt; }
    return Effect{effect.type, place(first), place(last), last - first, effect.since + first};
}

void add_tiles(const Snapshot& seen, Frame& known) {
    const PlayerMask own = mask_of(*seen.viewer);
    known.creep = seen.creep;
    for (std::size_t i = 0; const TileSight sight : seen.sight.values()) {
        known.visible.values()[i] = sight == TileSight::visible ? own : 0;
        known.explored.values()[i] = sight != TileSight::unexplored ? own : 0;
        known.creep_seen.values()[i] = seen.creep.values()[i] != 0 ? own : 0;
        ++i;
    }
}

bool stands_still(const Unit& unit) {
    return unit.now == unit.next && (!unit.inferred.action || unit.action == Action::idle);
}

} // namespace

Knowledge::Knowledge(const Frame& last, PlayerId player) : setting_(last.setting), player_(player) {
    setting_.terrain = std::make_shared<Terrain>(explored_terrain(last, player));
    for (Player& other : setting_.players) {
        if (other.id != player) { other.sees_with = 0; }
    }
}

// The numbers rise along each tile's list. Where that takes it, a scar gets a second record.
void Knowledge::learn_scars(const ScarMap& seen, Tick tick) {
    seen.for_each_change(scars_seen_, [&](TilePoint tile) {
        const auto scars = std::make_shared<TileScars>();
        for (bool is_as_before = true; const auto& whole : records_of(seen[tile])) {
            const auto before = records_of(scars_seen_[tile]);
            const auto was = std::ranges::find(before, whole->number, &ScarRecord::number);
            if (was != before.end() && is_as_before) {
                scars->push_back(records_of(scars_[tile])[was - before.begin()]);
                continue;
            }
            is_as_before = false;
            std::shared_ptr<const ScarRecord>& record = records_[whole->number];
            if (!record || (!scars->empty() && record->number < scars->back()->number)) {
                record =
                    std::make_shared<ScarRecord>(ScarRecord{whole->scar, record ? record->tick : tick, next_number_++});
            }
            scars->push_back(record);
        }
        if (!std::ranges::equal(*scars, records_of(scars_[tile]))) { scars_.set(tile, scars); }
    });
    scars_seen_ = seen;
}

Frame Knowledge::of(const Frame& whole, Tick tick) {
    const Snapshot seen = seen_by(whole, player_, tick);
    Frame known = Frame::before_game(setting_);
    known.tick = known.units_tick = known.next_tick = tick;
    add_tiles(seen, known);
    learn_scars(seen.scars, tick);
    known.scars_seen[player_] = scars_;

    add_units(seen, whole, known);
    if (!std::ranges::all_of(known.units, stands_still)) {
        known.units_tick = whole.units_tick;
        known.next_tick = std::max(whole.next_tick, tick);
    }
    for (const Effect& effect : whole.effects) {
        if (const std::optional<Effect> part = part_in_sight(effect, known)) { known.effects.push_back(*part); }
    }
    add_sprites(seen, whole, known);
    known.shapes = seen.shapes;
    known.notes = seen.notes;
    std::ranges::copy_if(whole.stats, std::back_inserter(known.stats),
                         [&](const Stat& stat) { return setting_.confides(stat.player, player_); });
    return known;
}

bool changes_by_itself(const Frame& whole) {
    return !whole.effects.empty() || !whole.dying.empty() || std::ranges::any_of(whole.units, [&](const Unit& unit) {
        return whole.tick - std::max(unit.cloak_since, unit.burrow_since) < std::max(cloak_fade_ticks, burrow_ticks);
    });
}

bool tells_no_more(const Frame& later, const Frame& earlier, PlayerId player) {
    const auto lists = [&](const Frame& frame) {
        return std::tie(frame.units, frame.dying, frame.remembered, frame.effects, frame.sprites, frame.shapes,
                        frame.notes, frame.stats, frame.creep, frame.visible, frame.explored, frame.scars_seen[player]);
    };
    const bool glides_alike = later.units_tick == earlier.units_tick && later.next_tick == earlier.next_tick;
    return lists(later) == lists(earlier) && (glides_alike || std::ranges::all_of(later.units, stands_still));
}

} // namespace craterline

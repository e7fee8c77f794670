#include "scene/fog.hpp"

#include <bit>
#include <map>
#include <utility>

#include "scene/id_walker.hpp"
#include "scene/kd_tree.hpp"

namespace craterline {
namespace {

KdTree detectors_of(const Frame& frame) {
    std::vector<KdTree::Item> detectors;
    for (const Unit& unit : frame.units) {
        if (unit.report.type->detector && unit.report.progress >= 1) {
            detectors.push_back({unit.now.at, static_cast<float>(unit.sight()),
                                 frame.setting.side_of(unit.report.owner), detectors.size()});
        }
    }
    return KdTree(std::move(detectors));
}

// `known` and whoever else has a detector in range.
PlayerMask detecting(const KdTree& detectors, MapPosition at, PlayerMask known) {
    const auto may_add = [&](const KdTree::Box& box) {
        const MapPosition way = box.way_from(at);
        return (box.tags & ~known) != 0 && way.x * way.x + way.y * way.y <= box.reach * box.reach;
    };
    detectors.search(at, may_add, [&](const KdTree::Item& detector) { known |= detector.tags; });
    return known;
}

PlayerMask plainly_seeing(const Unit* unit) { return unit ? unit->seen_by & unit->detected_by : 0; }

// Whoever did not see the unit the tick before knows none of its past, and cannot tell it from one that is new. A mask
// holds only those who see it now and only while it matters, which keeps recordings small.
void settle_missed(Unit& unit, const Unit* was, const Frame& frame, bool has_stepped) {
    const PlayerMask outsiders = unit.seen_by & ~frame.setting.side_of(unit.report.owner);
    const PlayerMask fresh = was ? unit.seen_by & ~was->in_sight_of() : outsiders;
    const Missed before = was ? was->missed : Missed();
    const auto since = [&](bool is_new, PlayerMask earlier) { return fresh | (is_new ? 0 : earlier & unit.seen_by); };
    const bool walked = was != nullptr && walks_to(was->now.at, unit.report);
    const bool began = was != nullptr && ((unit.action != was->action && unit.report.clip == nullptr) ||
                                          unit.report.type != was->report.type || unit.report.clip != was->report.clip);

    Missed& missed = unit.missed;
    missed.heading = unit.inferred.heading ? since(walked, before.heading) : 0;
    missed.action = unit.inferred.action ? since(has_stepped || walked, before.action) : 0;
    missed.action_start = since(began, before.action_start) | (before.action & unit.seen_by);
    missed.shots = unit.shots_are_given ? since(false, before.shots) : 0;
    const bool cloak_turned = was != nullptr && unit.report.cloaked != was->report.cloaked;
    missed.cloak_start = unit.cloak_since > frame.tick - cloak_fade_ticks ? since(cloak_turned, before.cloak_start) : 0;
    // Whoever sees the ground sees a unit go into it or come out, with or without a detector.
    const bool burrow_turned = was != nullptr && unit.report.burrowed != was->report.burrowed;
    const PlayerMask not_watching = was ? ~was->seen_by | (burrow_turned ? 0 : before.burrow_start) : outsiders;
    missed.burrow_start = unit.burrow_since > frame.tick - burrow_ticks ? not_watching & unit.seen_by : 0;
}

ScarMap::Entry shown_to(PlayerId player, const ScarMap::Entry& scars) {
    const auto is_hidden = [&](const auto& record) { return (record->hidden_from & mask_of(player)) != 0; };
    if (std::ranges::none_of(records_of(scars), is_hidden)) { return scars; }
    auto shown = std::make_shared<TileScars>(*scars);
    std::erase_if(*shown, is_hidden);
    return shown;
}

} // namespace

void apply_vision(const Setting& setting, std::span<const TileChange> changes, TileGrid<PlayerMask>& visible) {
    for (const TileChange& change : changes) { visible[change.tile] = setting.with_watchers(change.value); }
}

PlayerMask seeing(const Setting& setting, const UnitReport& unit, const TileGrid<PlayerMask>& visible) {
    return setting.side_of(unit.owner) |
           (unit.seen_by ? setting.with_watchers(*unit.seen_by) : seeing_any(visible, tiles_of(*unit.type, unit.at)));
}

void settle_tiles(Frame& frame, SightTally* sight, const TickReport& report) {
    if (sight != nullptr && (report.units || !report.deaths.empty())) {
        for (const Unit& unit : frame.units) { sight->add(frame.setting, unit.report); }
        frame.visible = sight->finish();
    }
    if (report.vision) { apply_vision(frame.setting, *report.vision, frame.visible); }
    remember_visible_tiles(frame);
}

void remember_visible_tiles(Frame& frame) {
    const std::span<const PlayerMask> visible = frame.visible.values();
    const std::span<const std::uint8_t> creep = frame.creep.values();
    const std::span<PlayerMask> explored = frame.explored.values();
    const std::span<PlayerMask> creep_seen = frame.creep_seen.values();
    for (std::size_t i = 0; i < visible.size(); ++i) {
        const PlayerMask seeing = visible[i];
        explored[i] |= seeing;
        creep_seen[i] = (creep_seen[i] & ~seeing) | (seeing & (creep[i] != 0 ? everyone : 0));
    }
}

void settle_units(Frame& frame, std::span<PastUnit> deaths) {
    std::optional<KdTree> detectors;
    const auto settle = [&](Unit& unit) {
        const UnitReport& report = unit.report;
        unit.seen_by = seeing(frame.setting, report, frame.visible);
        if (!report.cloaked && !report.burrowed) {
            unit.detected_by = everyone;
        } else if (report.detected_by) {
            unit.detected_by = frame.setting.with_watchers(*report.detected_by | mask_of(report.owner));
        } else {
            if (!detectors) { detectors = detectors_of(frame); }
            unit.detected_by = detecting(*detectors, unit.now.at, frame.setting.side_of(report.owner));
        }
    };
    std::ranges::for_each(frame.units, settle);
    for (PastUnit& death : deaths) {
        settle(death.unit);
        death.known_to = death.unit.in_sight_of();
        death.unit.missed.death = kept_from(death.unit);
    }
}

void settle_missed(Frame& frame, std::span<PastUnit> deaths, std::span<const Unit> before, bool has_stepped) {
    IdWalker<Unit> earlier(before);
    for (Unit& unit : frame.units) { settle_missed(unit, earlier.find(unit.id()), frame, has_stepped); }
    earlier = IdWalker<Unit>(before);
    for (PastUnit& death : deaths) { settle_missed(death.unit, earlier.find(death.unit.id()), frame, has_stepped); }
}

void settle_memory(Frame& frame, std::span<const Unit> before) {
    IdWalker<Unit> later(frame.units);
    for (const Unit& was : before) {
        if (!was.report.type->building || was.flying()) { continue; }
        const PlayerMask lost_sight =
            plainly_seeing(&was) & ~plainly_seeing(later.find(was.id())) & ~frame.setting.side_of(was.report.owner);
        if (lost_sight != 0) { frame.remembered.push_back({was, frame.tick, lost_sight}); }
    }
    std::map<UnitId, PlayerMask> saw_it_die;
    for (const PastUnit& death : frame.dying) {
        if (death.tick == frame.tick) { saw_it_die[death.unit.id()] |= death.known_to; }
    }
    for (PastUnit& memory : frame.remembered) {
        const Unit& was = memory.unit;
        memory.known_to &= ~plainly_seeing(frame.unit(was.id()));
        // A simulation that says who sees it may lose it while the sight worked out here still reaches its edge.
        const TileRect place = was.report.seen_by ? TileRect::at(tile_at(was.now.at), {1, 1}) : was.tiles();
        memory.known_to &= ~seeing_any(frame.visible, place);
        if (const auto death = saw_it_die.find(memory.unit.id()); death != saw_it_die.end()) {
            memory.known_to &= ~death->second;
        }
    }
    std::erase_if(frame.remembered, [](const PastUnit& memory) { return memory.known_to == 0; });
}

void settle_shots(Frame& frame, std::span<const Effect> effects) {
    constexpr std::uint64_t any_shot = std::uint64_t{1} << limits::players; // the bits below are who saw it
    std::vector<KdTree::Item> items;
    for (const Effect& effect : effects) {
        if (!effect.to) { continue; }
        items.push_back({effect.at, 0, any_shot | frame.visible.value_or(tile_at(effect.at), 0), items.size()});
    }
    if (items.empty()) { return; }
    const KdTree muzzles(std::move(items));
    for (Unit& unit : frame.units) {
        std::uint64_t unaware = unit.shots_are_given ? unit.missed.shots : any_shot | unit.seen_by;
        const auto reach = static_cast<float>(std::max(unit.report.type->size.width, tile_side));
        const auto may_tell = [&](const KdTree::Box& box) {
            const MapPosition way = box.way_from(unit.now.at);
            return (box.tags & unaware) != 0 && std::max(std::abs(way.x), std::abs(way.y)) <= reach;
        };
        muzzles.search(unit.now.at, may_tell, [&](const KdTree::Item& muzzle) { unaware &= ~muzzle.tags; });
        unit.shots_are_given = (unaware & any_shot) == 0;
        if (unit.shots_are_given) { unit.missed.shots = unaware & ~frame.setting.side_of(unit.report.owner); }
    }
}

void ScarNews::settle(Frame& frame) {
    if (unaware_.empty()) { unaware_ = TileGrid<PlayerMask>(frame.visible.size()); }
    const PlayerMask players = frame.setting.all_players();
    const ScarMap& scars = frame.ground.scars();
    scars.for_each_change(known_, [&](TilePoint tile) {
        if (std::exchange(unaware_[tile], players) == 0) { waiting_.push_back(tile); }
    });
    known_ = scars;
    std::erase_if(waiting_, [&](TilePoint tile) {
        for (PlayerMask learning = unaware_[tile] & frame.visible[tile]; learning != 0; learning &= learning - 1) {
            const auto player = static_cast<PlayerId>(std::countr_zero(learning));
            frame.scars_seen[player].set(tile, shown_to(player, scars[tile]));
        }
        return (unaware_[tile] &= ~frame.visible[tile]) == 0;
    });
}

} // namespace craterline

#include "scene/fog.hpp"

#include <bit>
#include <map>
#include <utility>

namespace craterline {
namespace {

PlayerMask sharing_sight_of(const Frame& frame, const Unit& unit) {
    return frame.setting.with_watchers(mask_of(unit.report.owner));
}

PlayerMask detecting(const Frame& frame, std::span<const Unit* const> detectors, const Unit& hidden) {
    PlayerMask players = 0;
    for (const Unit* detector : detectors) {
        const MapPosition way = detector->now.at - hidden.now.at;
        const auto range = static_cast<float>(detector->sight());
        if (way.x * way.x + way.y * way.y <= range * range) { players |= sharing_sight_of(frame, *detector); }
    }
    return players;
}

PlayerMask plainly_seeing(const Unit* unit) { return unit ? unit->seen_by & unit->detected_by : 0; }

} // namespace

void settle_tiles(Frame& frame, Sight* sight, const TickReport& report) {
    if (sight != nullptr && (report.units || !report.deaths.empty())) {
        std::ranges::fill(frame.visible.values(), 0);
        for (const Unit& unit : frame.units) {
            if (unit.report.owner == neutral) { continue; }
            sight->reveal(pixel_at(unit.now.at), unit.sight(), unit.flying(), sharing_sight_of(frame, unit),
                          frame.visible);
        }
    }
    if (report.vision) {
        for (const TileChange& change : *report.vision) {
            frame.visible[change.tile] = frame.setting.with_watchers(change.value);
        }
    }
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

void settle_units(Frame& frame) {
    std::vector<const Unit*> detectors;
    for (const Unit& unit : frame.units) {
        if (unit.report.type->detector && unit.report.progress >= 1) { detectors.push_back(&unit); }
    }
    for (Unit& unit : frame.units) {
        const UnitReport& report = unit.report;
        const PlayerMask own_side = sharing_sight_of(frame, unit);
        unit.seen_by =
            own_side | (report.seen_by ? frame.setting.with_watchers(*report.seen_by) : frame.seeing_any(unit.tiles()));
        if (!report.cloaked && !report.burrowed) {
            unit.detected_by = everyone;
        } else {
            unit.detected_by = own_side | (report.detected_by ? frame.setting.with_watchers(*report.detected_by)
                                                              : detecting(frame, detectors, unit));
        }
    }
}

void settle_memory(Frame& frame, std::span<const Unit> before, Tick tick_before) {
    for (const Unit& was : before) {
        if (!was.report.type->building || was.flying()) { continue; }
        const PlayerMask lost_sight =
            plainly_seeing(&was) & ~plainly_seeing(frame.unit(was.id())) & ~sharing_sight_of(frame, was);
        if (lost_sight != 0) { frame.remembered.push_back({was, tick_before, lost_sight}); }
    }
    std::map<UnitId, PlayerMask> saw_it_die;
    for (const PastUnit& death : frame.dying) {
        if (death.tick == frame.tick) { saw_it_die[death.unit.id()] |= death.known_to; }
    }
    for (PastUnit& memory : frame.remembered) {
        const Unit* now = frame.unit(memory.unit.id());
        memory.known_to &= ~plainly_seeing(now);
        // Where a simulation says that it is unseen, that outweighs the sight worked out here.
        const bool still_there = now != nullptr && now->now.at == memory.unit.now.at && now->report.seen_by.has_value();
        if (!still_there) { memory.known_to &= ~frame.seeing_any(memory.unit.tiles()); }
        if (const auto death = saw_it_die.find(memory.unit.id()); death != saw_it_die.end()) {
            memory.known_to &= ~death->second;
        }
    }
    std::erase_if(frame.remembered, [](const PastUnit& memory) { return memory.known_to == 0; });
}

void ScarNews::settle(Frame& frame) {
    if (unaware_.empty()) { unaware_ = TileGrid<PlayerMask>(frame.visible.size()); }
    PlayerMask players = 0;
    for (const Player& player : frame.setting.players) { players |= mask_of(player.id); }
    const ScarMap& scars = frame.ground.scars();
    scars.for_each_change(known_, [&](TilePoint tile) {
        if (std::exchange(unaware_[tile], players) == 0) { waiting_.push_back(tile); }
    });
    known_ = scars;
    std::erase_if(waiting_, [&](TilePoint tile) {
        for (PlayerMask learning = unaware_[tile] & frame.visible[tile]; learning != 0; learning &= learning - 1) {
            frame.scars_seen[std::countr_zero(learning)].set(tile, scars[tile]);
        }
        return (unaware_[tile] &= ~frame.visible[tile]) == 0;
    });
}

} // namespace craterline

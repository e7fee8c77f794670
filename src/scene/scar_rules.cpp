#include "scene/scar_rules.hpp"

#include <utility>

namespace craterline {
namespace {

int girth_of(const UnitTraits& type) { return (type.size.width + type.size.height) / 2; }

} // namespace

std::optional<Scar> scar_of_death(const UnitTraits& type, MapPoint at) {
    if (!type.leaves) { return std::nullopt; }
    // A crater's rays reach further than its bowl, and a building is mostly rubble.
    const int percent = *type.leaves != ScarKind::crater ? 55 : 44 - std::min(girth_of(type), 128) / 10;
    return Scar{*type.leaves, at, std::clamp(girth_of(type) * percent / 100, 6, 96)};
}

void Footsteps::walk(const Unit& monster, Trail& trail, Frame& frame) {
    const int girth = girth_of(*monster.report.type);
    const float stride = std::max(static_cast<float>(girth) * 0.47F, 8.0F);
    const int heading = round_to_int(heading_towards(trail.last_step, monster.now.at));
    const MapPosition way = way_of(static_cast<float>(heading));
    const Size map = frame.setting.terrain->pixels();
    const int steps = floor_to_int(length_of(monster.now.at - trail.last_step) / stride);
    if (static_cast<float>(steps) * stride > static_cast<float>(map.width + map.height)) {
        trail.last_step = monster.now.at; // from far off the map
        return;
    }
    for (int step = 0; step < steps; ++step) {
        trail.last_step = trail.last_step + way * stride;
        const float aside = static_cast<float>(girth) * (trail.left_is_next ? -0.2F : 0.2F);
        const MapPoint foot = pixel_at(trail.last_step + MapPosition{-way.y, way.x} * aside);
        trail.left_is_next = !trail.left_is_next;
        if (MapRect::of(map).contains(foot) &&
            leaves_footprint(monster.report.type->weight, frame.ground.softness(tile_at(foot)))) {
            frame.ground.add({ScarKind::footprint, foot, std::clamp(girth / 5, 4, 96), heading}, frame.tick,
                             kept_from(monster) | (trail.seen_by ^ monster.seen_by));
        }
    }
}

void Footsteps::mark(Frame& frame) {
    std::map<UnitId, Trail> walking;
    for (const Unit& unit : frame.units) {
        const UnitReport& report = unit.report;
        if (report.type->weight == 0 || unit.flying() || report.burrowed || report.hallucination) { continue; }
        const auto known = trails_.find(unit.id());
        Trail& trail = walking[unit.id()] =
            known == trails_.end() || report.jump ? Trail{unit.now.at, unit.now.at} : known->second;
        if (std::exchange(trail.at, unit.now.at) != unit.now.at) { walk(unit, trail, frame); }
        // The steps of one that comes into sight must not tell of those before.
        if ((unit.seen_by & ~trail.seen_by) != 0) { trail = {unit.now.at, unit.now.at}; }
        trail.seen_by = unit.seen_by;
    }
    trails_ = std::move(walking);
}

} // namespace craterline

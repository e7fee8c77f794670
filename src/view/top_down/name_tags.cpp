#include "view/top_down/name_tags.hpp"

#include <set>

#include "base/text.hpp"

namespace craterline {

std::vector<Shape> name_tags(const Snapshot& seen, Zoom zoom, bool names_all) {
    const double line = 15 + 2 * zoom.factor(); // screen pixels
    std::vector<Shape> tags;
    std::set<std::pair<int, int>> taken; // squares half a line wide
    const auto add = [&](const SeenUnit& unit, const std::string& text, bool needs_room) {
        const double below = unit.type->size.height * unit.scale / 2 + (6 + line / 2) / zoom.factor();
        const MapPosition at = unit.stance.at + MapPosition{0, static_cast<float>(below)};
        const auto square = [&](double place) { return floor_to_int(place * zoom.factor() / (line / 2)); };
        const int half = static_cast<int>(character_count(text)) / 2 + 1;
        const ScreenRect room{square(at.x) - half, square(at.y), square(at.x) + half + 1, square(at.y) + 2};
        bool is_free = true;
        for_each_point(room, [&](ScreenPoint each) { is_free = is_free && !taken.contains({each.x, each.y}); });
        if (needs_room && !is_free) { return; }
        for_each_point(names_all ? room : ScreenRect(), [&](ScreenPoint each) { taken.emplace(each.x, each.y); });
        tags.push_back({.kind = ShapeKind::text, .at = at, .text = text});
    };
    std::set<UnitId> labelled;
    for (const UnitNote& note : seen.notes) {
        if (note.name.empty() && labelled.insert(note.unit).second) { add(*seen.unit(note.unit), note.text, false); }
    }
    for (const SeenUnit& unit : names_all ? std::span(seen.units) : std::span<const SeenUnit>()) {
        const bool is_known = unit.presence == Presence::plain || unit.presence == Presence::remembered;
        const bool is_scenery = unit.owner == neutral && (unit.type->resource || unit.type->building);
        if (is_known && !is_scenery && !labelled.contains(unit.id)) { add(unit, unit.type->label, true); }
    }
    return tags;
}

} // namespace craterline

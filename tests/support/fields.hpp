#pragma once

#include "game/new_game.hpp"
#include "game/rules_file.hpp"
#include "scenes/field.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {

using scenes::Field;
using Asked = sim::Command::Kind;

inline const std::shared_ptr<const sim::Rules>& usual_rules() {
    static const auto rules = must(load_rules(built_in_data()));
    return rules;
}

inline int kind_named(std::string_view name) { return usual_rules()->kind_named(name).value(); }

inline const sim::Kind& rules_of(std::string_view name) { return usual_rules()->kinds[kind_named(name)]; }

inline TileGrid<TerrainKind> all_of(TerrainKind kind = TerrainKind::grass) {
    return TileGrid<TerrainKind>({48, 48}, kind);
}

template <class Value>
TileGrid<Value> with(TileGrid<Value> tiles, TileRect area, Value value) {
    for_each_point(area, [&](TilePoint tile) { tiles[tile] = value; });
    return tiles;
}

inline MapPoint place_of(const Field& field, sim::Id id) { return sim::pixel_of(field.find(id)->at); }

inline int distance(MapPoint from, MapPoint to) { return round_to_int(length_of(position_of(to - from))); }

// How many ticks pass before it holds; `most` when it never does.
template <class Condition>
int play_until(Field& field, int most, Condition holds) {
    int ticks = 0;
    for (; ticks < most && !holds(); ++ticks) { field.play(1); }
    return ticks;
}

inline std::vector<sim::Refusal> refusals_after(Field& field, int ticks) {
    std::vector<sim::Refusal> refusals;
    for (; ticks > 0; --ticks) {
        field.play(1);
        for (const sim::Event& event : field.match().game().events) {
            if (event.kind == sim::Event::Kind::refused) { refusals.push_back(static_cast<sim::Refusal>(event.value)); }
        }
    }
    return refusals;
}

inline int count_of(const sim::Match& match, std::string_view kind, PlayerId owner) {
    return static_cast<int>(std::ranges::count_if(match.state().entities, [&](const sim::Entity& entity) {
        return entity.kind == kind_named(kind) && entity.owner == owner && entity.ticks_left == 0;
    }));
}

} // namespace craterline::test

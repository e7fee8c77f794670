#pragma once

#include "formats/starcraft/replay.hpp"
#include "scene/unit_types.hpp"
#include "tools/browser/table.hpp"

namespace craterline::browse {

// A table whose rows may each have a place on the map.
struct PlacedTable {
    Table table;
    std::vector<std::optional<MapRect>> places; // by row, or empty
};

// Its players, their build orders, and its chat.
std::vector<PlacedTable> tables_of(const Replay& replay, const UnitTypes& types);
std::string length_of(const Replay& replay);

} // namespace craterline::browse

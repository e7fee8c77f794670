#include "io/maps/map_facts.hpp"

#include <algorithm>

namespace craterline {
namespace {

constexpr int first_mineral_type = 176;
constexpr int last_mineral_type = 178;
constexpr int geyser_type = 188;

int walkable_cells_of(const Terrain& terrain) {
    return static_cast<int>(std::ranges::count(terrain.cells.values(), true, &Cell::walkable));
}

} // namespace

MapFacts facts_of(const StarcraftMap& map) {
    const Terrain& terrain = map.terrain;
    MapFacts facts{.name = map.name,
                   .width = terrain.tiles().width,
                   .height = terrain.tiles().height,
                   .tileset = map.tileset,
                   .tileset_name = mood_names[static_cast<std::size_t>(terrain.mood)],
                   .walkable_cells = walkable_cells_of(terrain)};
    for (const PlacedUnit& unit : map.units) {
        if (unit.type == start_location_type) { facts.start_locations.push_back({unit.owner, unit.at}); }
        if (unit.type >= first_mineral_type && unit.type <= last_mineral_type) { ++facts.mineral_fields; }
        if (unit.type == geyser_type) { ++facts.geysers; }
    }
    return facts;
}

MapFacts facts_of(const TiledMap& map) {
    MapFacts facts{.name = map.name,
                   .width = map.terrain.tiles().width,
                   .height = map.terrain.tiles().height,
                   .mineral_fields = static_cast<int>(map.crystals.size()),
                   .geysers = static_cast<int>(map.vents.size()),
                   .walkable_cells = walkable_cells_of(map.terrain)};
    for (const MapPoint at : map.starts) {
        facts.start_locations.push_back({static_cast<int>(facts.start_locations.size()), at});
    }
    return facts;
}

} // namespace craterline

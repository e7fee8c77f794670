#pragma once

#include "io/maps/starcraft_map.hpp"
#include "io/maps/tiled/tiled_map.hpp"

// What `craterline info` prints about a map.
namespace craterline {

struct StartLocation {
    int owner = 0;
    MapPoint at;
};

struct MapFacts {
    std::string name;
    int width = 0, height = 0; // in tiles
    int tileset = 0;
    std::string_view tileset_name;
    std::vector<StartLocation> start_locations; // in file order
    int mineral_fields = 0;
    int geysers = 0;
    int walkable_cells = 0;
};

MapFacts facts_of(const StarcraftMap& map);
MapFacts facts_of(const TiledMap& map); // with no tileset

} // namespace craterline

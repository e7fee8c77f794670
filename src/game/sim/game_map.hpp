#pragma once

#include <string>
#include <vector>

#include "scene/terrain.hpp"

namespace craterline::sim {

// A neutral that is there at the start: a resource, a tree, a house, a car, a person or a monster.
struct MapThing {
    std::string type; // its name in the rules
    MapPoint at;      // its centre
    int heading = 180;

    friend bool operator==(const MapThing&, const MapThing&) = default;
};

// A map to play on. A base is 4 tiles by 3, and places for one are the middles of such a block of whole tiles.
struct GameMap {
    std::string name;
    Terrain terrain;
    std::vector<MapPoint> starts; // two or more
    std::vector<MapPoint> sites;  // every place for a base beside resources, the starts included
    std::vector<MapThing> things;

    friend bool operator==(const GameMap&, const GameMap&) = default;
};

constexpr std::array<std::string_view, 3> generated_map_names{"highlands", "riverlands", "town"};

// The same on every machine, and fair to both sides. `which` is a place in `generated_map_names`.
GameMap generate_map(std::size_t which, std::uint32_t seed);

} // namespace craterline::sim

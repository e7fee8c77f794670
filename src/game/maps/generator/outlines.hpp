#pragma once

#include <span>

#include "base/coordinates.hpp"
#include "base/math/integer_noise.hpp"

// The geometry of generated maps, in map pixels. A distance from an outline is negative inside it.
namespace craterline::sim::maps {

constexpr int map_tiles = 96;
constexpr int map_side = map_tiles * tile_side;
constexpr MapPoint map_centre{map_side / 2, map_side / 2};

constexpr int tiles(int count) { return count * tile_side; }
constexpr MapPoint tiles(int x, int y) { return corner_of({x, y}); }
// The same place on the other player's side.
constexpr MapPoint opposite(MapPoint p) { return {map_side - p.x, map_side - p.y}; }

struct Stretch {
    MapPoint from, to;
};

// A rectangle with rounded corners.
struct RoundedRect {
    MapPoint centre, reach;
    int rounding = 0;
};

// Each of these measures to the shape or to its twin on the other side, whichever is nearer.
int distance_to(MapPoint place, MapPoint p);
int distance_to(const Stretch& stretch, MapPoint p);
int distance_to(std::span<const Stretch> stretches, MapPoint p);
int distance_to(const RoundedRect& lozenge, MapPoint p);

} // namespace craterline::sim::maps

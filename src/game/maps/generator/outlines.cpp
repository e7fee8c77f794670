#include "game/maps/generator/outlines.hpp"

#include "base/math/hash.hpp"
#include "game/sim/fixed.hpp"

namespace craterline::sim::maps {
namespace {

constexpr int dot(MapPoint a, MapPoint b) { return a.x * b.x + a.y * b.y; }

int squared_distance(const Stretch& stretch, MapPoint p) {
    const MapPoint way = stretch.to - stretch.from;
    const int whole = std::max(dot(way, way), 1);
    const std::int64_t part = std::clamp(dot(p - stretch.from, way), 0, whole);
    const MapPoint off =
        p - stretch.from - MapPoint{static_cast<int>(way.x * part / whole), static_cast<int>(way.y * part / whole)};
    return dot(off, off);
}

int beyond(const RoundedRect& lozenge, MapPoint p) {
    const int x = std::abs(p.x - lozenge.centre.x) - lozenge.reach.x + lozenge.rounding;
    const int y = std::abs(p.y - lozenge.centre.y) - lozenge.reach.y + lozenge.rounding;
    return (x > 0 && y > 0 ? root_of(x * x + y * y) : std::max(x, y)) - lozenge.rounding;
}

} // namespace

int distance_to(MapPoint place, MapPoint p) { return distance_to(Stretch{place, place}, p); }

int distance_to(const Stretch& stretch, MapPoint p) { return distance_to(std::span(&stretch, 1), p); }

int distance_to(std::span<const Stretch> stretches, MapPoint p) {
    int least = 2 * map_side * map_side;
    for (const Stretch& stretch : stretches) {
        least = std::min({least, squared_distance(stretch, p), squared_distance(stretch, opposite(p))});
    }
    return root_of(least);
}

int distance_to(const RoundedRect& lozenge, MapPoint p) {
    return std::min(beyond(lozenge, p), beyond(lozenge, opposite(p)));
}

} // namespace craterline::sim::maps

#pragma once

#include "base/coordinates.hpp"

// The simulation counts in integers, so that every machine plays the same game.
namespace craterline::sim {

constexpr int ticks_a_second = 24;
constexpr int fine = 256; // to a map pixel

using Spot = Point<struct FinePixels>;

constexpr Spot spot_of(MapPoint p) { return {p.x * fine, p.y * fine}; }
constexpr MapPoint pixel_of(Spot s) { return {s.x >> 8, s.y >> 8}; }
constexpr TilePoint tile_of(Spot s) { return tile_at(pixel_of(s)); }

constexpr std::int64_t squared(Spot way) { return std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y; }
constexpr bool within(Spot way, int reach) { return squared(way) <= std::int64_t{reach} * reach; }

// IEEE 754 fixes every bit of a square root, and these numbers fit a double exactly.
inline int root_of(std::int64_t value) { return static_cast<int>(std::sqrt(static_cast<double>(value))); }
inline int length(Spot way) { return root_of(squared(way)); }

constexpr Spot scaled(Spot way, int times, int over) {
    return {static_cast<int>(std::int64_t{way.x} * times / over), static_cast<int>(std::int64_t{way.y} * times / over)};
}
constexpr std::int64_t dot(Spot one, Spot other) {
    return std::int64_t{one.x} * other.x + std::int64_t{one.y} * other.y;
}
constexpr Spot right_of(Spot way) { return {-way.y, way.x}; }
inline Spot with_length(Spot way, int wanted) { return scaled(way, wanted, std::max(length(way), 1)); }
inline Spot at_most(Spot way, int longest) { return within(way, longest) ? way : with_length(way, longest); }

// Degrees clockwise from north, to within one.
constexpr int heading_of(Spot way) {
    const std::int64_t across = way.x < 0 ? -way.x : way.x;
    const std::int64_t along = way.y < 0 ? -way.y : way.y;
    const std::int64_t ratio = 1024 * std::min(across, along) / std::max({across, along, std::int64_t{1}});
    const auto octant = static_cast<int>((45 * ratio + 16 * ratio * (1024 - ratio) / 1024 + 512) / 1024);
    const int quadrant = across <= along ? octant : 90 - octant;
    const int half = way.y <= 0 ? quadrant : 180 - quadrant;
    return (way.x >= 0 ? half : 360 - half) % 360;
}

// By Bhaskara's sine.
constexpr Spot along(int heading, int distance) {
    const auto sine = [&](int degrees) {
        const std::int64_t arc = degrees % 180 * (180 - degrees % 180);
        return static_cast<int>((degrees % 360 < 180 ? 4 : -4) * arc * distance / (40500 - arc));
    };
    return {sine(heading), -sine(heading + 90)};
}

// From -180 to 179.
constexpr int turn_between(int from, int to) { return (to - from + 540) % 360 - 180; }
constexpr int turned(int from, int to, int most) {
    return (from + std::clamp(turn_between(from, to), -most, most) + 360) % 360;
}

} // namespace craterline::sim

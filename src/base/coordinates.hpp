#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace craterline {

// In every space x grows east and y south.
template <class Space, class Number = std::int32_t>
struct Point {
    Number x = 0, y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, Number factor) { return {a.x * factor, a.y * factor}; }
};

struct Size {
    std::int32_t width = 0, height = 0;

    constexpr std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    friend constexpr bool operator==(Size, Size) = default;
};

// `right` and `bottom` lie just outside.
template <class Space>
struct Rect {
    std::int32_t left = 0, top = 0, right = 0, bottom = 0;

    static constexpr Rect at(Point<Space> corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    static constexpr Rect of(Size size) { return at({}, size); }
    // From any two opposite corners.
    static constexpr Rect between(Point<Space> a, Point<Space> b) {
        return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
    }

    constexpr std::int32_t width() const { return right - left; }
    constexpr std::int32_t height() const { return bottom - top; }
    constexpr Size size() const { return {width(), height()}; }
    constexpr Point<Space> corner() const { return {left, top}; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
    constexpr bool contains(Point<Space> p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
    constexpr Rect grown(std::int32_t by) const { return {left - by, top - by, right + by, bottom + by}; }
    constexpr Rect moved(Point<Space> by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }
    constexpr Rect clipped(Rect to) const {
        return {std::max(left, to.left), std::max(top, to.top), std::min(right, to.right), std::min(bottom, to.bottom)};
    }
    // The least that holds both.
    constexpr Rect joined(Rect other) const {
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    constexpr bool overlaps(Rect other) const { return !clipped(other).empty(); }
    friend constexpr bool operator==(Rect, Rect) = default;
};

struct MapPixels;
struct Cells;  // 8 map pixels a side: the grain of walking and of terrain kinds
struct Tiles;  // 32 map pixels a side: the grain of fog, creep and ground art
struct Texels; // of a piece of art; 4 per map pixel in the finest
struct ScreenPixels;

using MapPoint = Point<MapPixels>;
using MapPosition = Point<MapPixels, float>;
using CellPoint = Point<Cells>;
using TilePoint = Point<Tiles>;
using TexelPoint = Point<Texels>;
using ScreenPoint = Point<ScreenPixels>;
using MapRect = Rect<MapPixels>;
using TileRect = Rect<Tiles>;
using TexelRect = Rect<Texels>;
using ScreenRect = Rect<ScreenPixels>;

constexpr int cell_side = 8;
constexpr int tile_side = 32;
constexpr int cells_per_tile = tile_side / cell_side;
constexpr int hd_texels_per_pixel = 4;

// `/` rounds towards zero, which would put map pixel -1 in tile 0. The divisor is positive.
constexpr int floor_div(int value, int divisor) { return (value >= 0 ? value : value - divisor + 1) / divisor; }
constexpr int ceil_div(int value, int divisor) { return floor_div(value + divisor - 1, divisor); }

// Faster than std::floor, which is a library call on baseline x86-64.
constexpr int floor_to_int(double value) {
    const int truncated = static_cast<int>(value);
    return truncated > value ? truncated - 1 : truncated;
}
constexpr int round_to_int(double value) { return floor_to_int(value + 0.5); }

inline float length_of(MapPosition way) { return std::sqrt(way.x * way.x + way.y * way.y); }

constexpr MapPoint pixel_at(MapPosition p) { return {floor_to_int(p.x), floor_to_int(p.y)}; }
constexpr MapPosition position_of(MapPoint p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
constexpr CellPoint cell_at(MapPoint p) { return {p.x >> 3, p.y >> 3}; }
constexpr TilePoint tile_at(MapPoint p) { return {p.x >> 5, p.y >> 5}; }
constexpr TilePoint tile_at(MapPosition p) { return tile_at(pixel_at(p)); }
constexpr MapPoint corner_of(TilePoint t) { return {t.x * tile_side, t.y * tile_side}; }

constexpr MapRect area_of(TileRect t) {
    return {t.left * tile_side, t.top * tile_side, t.right * tile_side, t.bottom * tile_side};
}

// Every tile that the rectangle touches.
constexpr TileRect tiles_under(MapRect r) {
    return {r.left >> 5, r.top >> 5, (r.right + 31) >> 5, (r.bottom + 31) >> 5};
}

} // namespace craterline

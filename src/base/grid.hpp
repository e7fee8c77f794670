#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/coordinates.hpp"

namespace craterline {

// A value for each point of a rectangle that starts at the origin, row by row.
template <class Value, class Space>
class Grid {
public:
    Grid() = default;
    explicit Grid(Size size, const Value& fill = {}) : size_(size), values_(size.area(), fill) {}

    Size size() const { return size_; }
    Rect<Space> bounds() const { return Rect<Space>::of(size_); }
    bool empty() const { return values_.empty(); }
    bool contains(Point<Space> p) const { return bounds().contains(p); }
    std::size_t index_of(Point<Space> p) const { return static_cast<std::size_t>(p.y) * size_.width + p.x; }

    Value& operator[](Point<Space> p) { return values_[index_of(p)]; }
    const Value& operator[](Point<Space> p) const { return values_[index_of(p)]; }
    // The value at `p`, or at the border when `p` is outside.
    const Value& nearest(Point<Space> p) const {
        return (*this)[{std::clamp(p.x, 0, size_.width - 1), std::clamp(p.y, 0, size_.height - 1)}];
    }
    Value value_or(Point<Space> p, Value outside) const { return contains(p) ? (*this)[p] : outside; }

    std::span<Value> values() { return values_; }
    std::span<const Value> values() const { return values_; }

    friend bool operator==(const Grid&, const Grid&) = default;

private:
    Size size_;
    std::vector<Value> values_;
};

template <class Value>
using TileGrid = Grid<Value, Tiles>;
template <class Value>
using CellGrid = Grid<Value, Cells>;

template <class Value, class Space, class Function>
auto transformed(const Grid<Value, Space>& grid, Function function) {
    Grid<std::remove_cvref_t<std::invoke_result_t<Function, const Value&>>, Space> result(grid.size());
    std::ranges::transform(grid.values(), result.values().begin(), function);
    return result;
}

// Calls `visit` with each point of `area`, row by row.
template <class Space, class Visit>
void for_each_point(Rect<Space> area, Visit visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) { visit(Point<Space>{x, y}); }
    }
}

} // namespace craterline

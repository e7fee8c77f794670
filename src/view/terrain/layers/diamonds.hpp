#pragma once

#include <hwy/base.h>

#include "view/terrain/layers/lattice.hpp"

namespace craterline::paint {

// What is built on an isometric map is made of diamonds, 4 cells wide and 2 high, so that long edges are clean 2:1
// diagonals and follow the joints of the materials. The diamond of column i and row j, where i + j is odd, is
// centred on the corner of cell (2i, j), counted from the tile's own. Corners are cut off, which makes a straight
// line of what would be a saw's teeth.
constexpr float diamond_half_width = 64; // finest texels
constexpr float diamond_half_height = 32;

constexpr bool is_diamond(int column, int row) { return ((column + row) & 1) != 0; }
constexpr CellPoint diamond_centre(TilePoint tile, int column, int row) {
    return cell_at(corner_of(tile)) + CellPoint{2 * column, row};
}
// The column of diamonds whose middles cover a column of a tile's cells.
constexpr int diamond_column(int cell) { return (cell + 1) / 2; }

// Where an outline passes between two diamonds of one column, in finest texels from the tile's corner.
struct Crossing {
    float x = 0, y = 0, slope = 0;

    // `row` is between the two. The flags say which of the diamonds to either side are like the upper one.
    static Crossing between(int column, int row, bool like_west, bool like_east) {
        const float drop = 0.5F * (static_cast<float>(like_west) + static_cast<float>(like_east) - 1);
        return {column * diamond_half_width, (row + drop) * diamond_half_height,
                0.5F * (static_cast<float>(like_east) - static_cast<float>(like_west))};
    }
    float y_at(float across) const { return y + slope * (across - x); }
};

// The outline of some of the diamonds around a tile.
class Diamonds {
public:
    // `is_inside` takes the cell at a diamond's centre.
    template <class Test>
    Diamonds(TilePoint tile, int side, Test is_inside) : side_(side) {
        for_each_point(Rect<Cells>{-1, -2, columns - 1, rows - 2}, [&](CellPoint at) {
            if (!is_diamond(at.x, at.y)) { return; }
            const bool inside = is_inside(diamond_centre(tile, at.x, at.y));
            inside_[at.y + 2][at.x + 1] = inside;
            (inside ? any_inside_ : any_outside_) = true;
        });
        if (any_inside_ && any_outside_) { trace(); }
    }

    bool any_inside() const { return any_inside_; }
    bool any_outside() const { return any_outside_; }
    // Finest texels from the outline, negative outside it, and at most `diamond_half_height` either way.
    HWY_INLINE Row row(int y) const;

private:
    static constexpr int columns = 5;
    static constexpr int rows = 9;
    struct Edge {
        float x = 0, y = 0;           // its middle
        float half_x = 0, half_y = 0; // from there to an end
    };

    bool has(int column, int row) const { return inside_[row + 2][column + 1]; }
    Crossing crossing(int column, int row) const;
    void trace();

    int side_;
    std::array<std::array<bool, columns>, rows> inside_{};
    bool any_inside_ = false, any_outside_ = false;
    std::array<Edge, 22> edges_; // at most two at each of 11 points where diamonds meet
    std::size_t edge_count_ = 0;
};

// The distance to the nearest edge, and then its sign from the diamond that each pixel is in. It is inlined, so that it
// is compiled for its caller's instruction set.
HWY_INLINE Row Diamonds::row(int y) const {
    const int count = side_;
    const float step = static_cast<float>(finest_side) / count;
    const float down = (y + 0.5F) * step;
    Row distance;
    std::fill_n(distance.begin(), count, diamond_half_height * diamond_half_height);
    for (const Edge edge : std::span(edges_).first(edge_count_)) {
        const float dy = down - edge.y;
        if (std::abs(dy) >= diamond_half_height + std::abs(edge.half_y)) { continue; }
        const float scale = 0.5F / (edge.half_x * edge.half_x + edge.half_y * edge.half_y);
        for (int x = 0; x < count; ++x) {
            const float dx = (x + 0.5F) * step - edge.x;
            const float along = 2 * saturate(0.5F + (dx * edge.half_x + dy * edge.half_y) * scale) - 1;
            const float off_x = dx - along * edge.half_x;
            const float off_y = dy - along * edge.half_y;
            const float square = off_x * off_x + off_y * off_y;
            distance[x] = square < distance[x] ? square : distance[x];
        }
    }
    for (int x = 0; x < count; ++x) { distance[x] = std::sqrt(distance[x]); }

    const int run = count / cells_per_tile;
    for (int cell = 0; cell < cells_per_tile; ++cell) {
        const int column = diamond_column(cell);
        const int meeting = y / run + (is_diamond(column, y / run) ? 1 : 0);
        const Crossing line = crossing(column, meeting);
        const float above = has(column, meeting - 1) ? 1 : -1;
        const float below = has(column, meeting + 1) ? 1 : -1;
        for (int x = cell * run; x < (cell + 1) * run; ++x) {
            distance[x] *= down < line.y_at((x + 0.5F) * step) ? above : below;
        }
    }
    return distance;
}

} // namespace craterline::paint

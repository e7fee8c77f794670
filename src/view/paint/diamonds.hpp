#pragma once

#include "view/paint/lattice.hpp"

namespace craterline::paint {

// What is built on an isometric map is made of diamonds, 4 cells wide and 2 high, so that every edge is a clean 2:1
// diagonal and follows the joints of the materials. The diamond of column i and row j, where i + j is odd, is
// centred on the corner of cell (2i, j), counted from the tile's own.
constexpr float diamond_half_width = 64; // finest texels
constexpr float diamond_half_height = 32;

constexpr bool is_diamond(int column, int row) { return ((column + row) & 1) != 0; }
constexpr CellPoint diamond_centre(TilePoint tile, int column, int row) {
    return cell_at(corner_of(tile)) + CellPoint{2 * column, row};
}

// The outline of some of the diamonds around a tile.
class Diamonds {
public:
    // `is_inside` takes the cell at a diamond's centre.
    template <class Test>
    Diamonds(TilePoint tile, int side, Test is_inside) : side_(side) {
        for_each_point(Rect<Cells>{-1, -1, columns - 1, rows - 1}, [&](CellPoint at) {
            if (!is_diamond(at.x, at.y)) { return; }
            const bool inside = is_inside(diamond_centre(tile, at.x, at.y));
            inside_[at.y + 1][at.x + 1] = inside;
            (inside ? any_inside_ : any_outside_) = true;
        });
    }

    bool any_inside() const { return any_inside_; }
    bool any_outside() const { return any_outside_; }
    // Finest texels from the outline, negative outside it, and at most `diamond_half_height` either way.
    Row row(int y) const;

private:
    static constexpr int columns = 5;
    static constexpr int rows = 7;

    int side_;
    std::array<std::array<bool, columns>, rows> inside_{};
    bool any_inside_ = false, any_outside_ = false;
};

} // namespace craterline::paint

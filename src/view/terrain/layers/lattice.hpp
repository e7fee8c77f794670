#pragma once

#include <array>

#include "base/math/noise_table.hpp"
#include "view/terrain/landscape/field.hpp"
#include "view/terrain/material.hpp"

namespace craterline::paint {

constexpr int finest_side = tile_side * hd_texels_per_pixel;

// A value for each pixel across a tile. Only the first `side` mean anything.
using Row = std::array<float, finest_side>;

// A value for each of a tile's cells and the ring of cells around them, row by row.
constexpr int lattice_side = cells_per_tile + 2;
using Lattice = std::array<float, std::size_t{lattice_side} * lattice_side>;

template <class ValueAt>
Lattice lattice_of(TilePoint tile, ValueAt value_at) {
    Lattice lattice;
    const CellPoint corner = cell_at(corner_of(tile)) - CellPoint{1, 1};
    for (int y = 0; y < lattice_side; ++y) {
        for (int x = 0; x < lattice_side; ++x) { lattice[y * lattice_side + x] = value_at(corner + CellPoint{x, y}); }
    }
    return lattice;
}

template <class Number>
Lattice scaled_lattice(TilePoint tile, const CellGrid<Number>& grid, float scale) {
    if (grid.values().size() == 1) {
        return lattice_of(tile, [value = grid.values().front() * scale](CellPoint) { return value; });
    }
    // Away from the map's border no cell needs clamping.
    const CellPoint corner = cell_at(corner_of(tile));
    if (grid.bounds().grown(-cells_per_tile).contains(corner)) {
        return lattice_of(tile, [&](CellPoint at) { return grid[at] * scale; });
    }
    return lattice_of(tile, [&](CellPoint at) { return grid.nearest(at) * scale; });
}

// Each seed gives different noise.
Lattice noise_lattice(const NoiseTable& noise, TilePoint tile, std::uint32_t seed, CellPoint offset = {});

inline float most_of(const Lattice& lattice) { return std::ranges::max(lattice); }

// A flag for each row of a tile's cells.
using CellRows = std::array<bool, cells_per_tile>;

// The rows in which the lattice, once spread, may be above `least`.
inline CellRows rows_above(const Lattice& lattice, float least) {
    std::array<bool, lattice_side> above{};
    for (std::size_t i = 0; i < lattice.size(); ++i) { above[i / lattice_side] |= lattice[i] > least; }
    CellRows rows{};
    for (std::size_t row = 0; row < rows.size(); ++row) { rows[row] = above[row] || above[row + 1] || above[row + 2]; }
    return rows;
}

// The looks of the cells near enough to bear on a tile.
class Neighbourhood {
public:
    static constexpr int widest_box = 10; // reaches every cell that a diamond near the tile counts

    Neighbourhood(const CellGrid<Material>& materials, TilePoint tile);

    bool has(Material material) const { return present_.has(material); }
    bool has_any_before(Material material) const { return present_.has_any_before(material); }
    // The share that the look has of a box around each cell. The box's sides are even.
    Lattice share_of(Material material, Size box) const;

private:
    static constexpr int side = lattice_side + widest_box;
    std::array<std::array<Material, side>, side> materials_;
    MaterialSet present_;
};

// The weights of a quadratic B-spline at each pixel across a tile. It has no creases for a slope's light to show.
struct Spline {
    explicit Spline(int pixels);

    int side;
    Row before, nearest, after;
};

// A lattice spread over a tile's pixels.
class SplineField {
public:
    SplineField(const Lattice& lattice, const Spline& spline);

    Row row(int y) const {
        const int cell = y * cells_per_tile / spline_->side;
        const float before = spline_->before[y];
        const float nearest = spline_->nearest[y];
        const float after = spline_->after[y];
        Row values;
        for (int x = 0; x < spline_->side; ++x) {
            values[x] = rows_[cell][x] * before + rows_[cell + 1][x] * nearest + rows_[cell + 2][x] * after;
        }
        return values;
    }

private:
    const Spline* spline_;
    std::array<Row, lattice_side> rows_;
};

} // namespace craterline::paint

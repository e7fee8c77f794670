#pragma once

#include "base/image.hpp"
#include "base/math/noise_table.hpp"
#include "view/terrain/creep_neighbours.hpp"
#include "view/terrain/landscape/landscape.hpp"
#include "view/terrain/layers/lattice.hpp"
#include "view/terrain/palette.hpp"

namespace craterline::paint {

// Everything that painting reads. It never changes.
struct PaintedMap {
    Landscape landscape;
    Palette palette;
    NoiseTable broad{32}, fine{8}, ragged{4};
};

// One tile being painted.
struct TileJob {
    const PaintedMap& map;
    TilePoint tile;
    Spline spline;
    Props props = Props::painted;

    int side() const { return spline.side; }
    int cell_row(int y) const { return y * cells_per_tile / spline.side; }
    // Pixels to each of the finest texels.
    float sharpness() const { return static_cast<float>(spline.side) / finest_side; }
    Lattice lattice(const UnormField& shares) const { return scaled_lattice(tile, shares, 1.0F / 255); }

    Lattice noise(const NoiseTable& table, std::uint32_t seed) const { return noise_lattice(table, tile, seed); }
    float pixels_per_cell() const { return static_cast<float>(side()) / cells_per_tile; }

    // The part of a seamless material that lies on the tile when it is moved by `shift`.
    MaterialStrip texels_of(Material material, TilePoint shift) const {
        const GroundMaterial& texture = *map.palette[material].texture;
        const MaterialStrip strip = texture.strip(floor_mod(tile.x + shift.x, texture.strip_count()), side());
        return {strip.row({0, floor_mod(tile.y + shift.y, texture.strip_tiles().height) * side()}).first, strip.width};
    }
};

// `out` is square, with a side that the materials have.
void paint_tile(const PaintedMap& map, TilePoint tile, CreepNeighbours creep, Props props, ImageView out);

} // namespace craterline::paint

#pragma once

#include "view/terrain/landscape/landscape.hpp"
#include "view/terrain/layers/noise_table.hpp"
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

    int side() const { return spline.side; }
    int cell_row(int y) const { return y * cells_per_tile / spline.side; }
    // Pixels to each of the finest texels.
    float sharpness() const { return static_cast<float>(spline.side) / finest_side; }
    Lattice lattice(const UnormField& shares) const { return scaled_lattice(tile, shares, 1.0F / 255); }

    // The part of a seamless material that lies on the tile when it is moved by `shift`.
    MaterialStrip texels_of(Material material, TilePoint shift) const {
        const GroundMaterial& texture = *map.palette[material].texture;
        const auto wrapped = [](int value, int count) { return value - floor_div(value, count) * count; };
        const MaterialStrip strip = texture.strip(wrapped(tile.x + shift.x, texture.strip_count()), side());
        return {strip.row({0, wrapped(tile.y + shift.y, texture.strip_tiles().height) * side()}).first, strip.width};
    }
};

} // namespace craterline::paint

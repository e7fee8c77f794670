#pragma once

#include <vector>

#include "view/terrain/layers/scanline.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline::paint {

// Materials that compete for a tile. At each pixel the one with most weight wins, helped by its own relief, so
// that borders follow blades and stones.
class MaterialBlend {
public:
    struct Weighted {
        Material material;
        Lattice weight;
    };

    MaterialBlend(const TileJob& job, std::span<const Weighted> claims);
    // One look over the whole tile.
    MaterialBlend(const TileJob& job, Material material);

    Scanline row(int y) const;

private:
    struct Splat {
        Splat(const TileJob& job, Material material, std::size_t patch, const Lattice& lattice);
        Scanline row(int y, int side) const { return read_scanline(texels.row({0, y}), colors, side); }

        MaterialStrip texels;

        MaterialColors colors;
        SplineField weight;
        CellRows reaches;
    };

    void add_shuffled(const TileJob& job, Material material, const Lattice& weight);
    Row strength_of(const Splat& splat, const Row& relief, int y) const;

    int side_;

    std::vector<Splat> splats_;
};

} // namespace craterline::paint

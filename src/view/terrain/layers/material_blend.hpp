#pragma once

#include <vector>

#include "view/terrain/layers/scanline.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline::paint {

// Materials that compete for a tile. At each pixel the one with most weight wins, helped by its own relief, so
// that borders follow blades and stones.
class Blend {
public:
    struct Claim {
        Look look;
        Lattice weight;
    };

    Blend(const Job& job, std::span<const Claim> claims);
    // One look over the whole tile.
    Blend(const Job& job, Look look);

    Strip row(int y) const;

private:
    struct Layer {
        Layer(const Job& job, Look look, std::size_t patch, const Lattice& lattice);
        Strip row(int y, int side) const { return read_strip(texels.row({0, y}), inks, side); }

        MaterialStrip texels;

        Inks inks;
        Spread weight;
        CellRows reaches;
    };

    void add_shuffled(const Job& job, Look look, const Lattice& weight);
    Row strength_of(const Layer& layer, const Row& relief, int y) const;

    int side_;

    std::vector<Layer> layers_;
};

} // namespace craterline::paint

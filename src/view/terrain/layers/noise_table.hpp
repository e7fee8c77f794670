#pragma once

#include "view/terrain/layers/lattice.hpp"

namespace craterline::paint {

// Smooth noise over the cells of any map, mostly within 1 of 0.
class NoiseTable {
public:
    // `wavelength` is in cells, and a power of two from 4 to 64.
    explicit NoiseTable(int wavelength);

    // Each seed gives different noise.
    Lattice around(TilePoint tile, std::uint32_t seed, CellPoint offset = {}) const;
    float at(CellPoint cell) const {
        const int wrap = table_.size().width - 1;
        return table_[{cell.x & wrap, cell.y & wrap}];
    }
    std::size_t bytes() const { return table_.values().size_bytes(); }

private:
    CellGrid<float> table_; // repeats
};

} // namespace craterline::paint

#pragma once

#include "base/grid.hpp"

namespace craterline {

// Fractal noise over the cells of any map, mostly within 1 of 0, worked out beforehand for a square that repeats.
class NoiseTable {
public:
    // `wavelength` is in cells, and a power of two from 4 to 64.
    explicit NoiseTable(int wavelength);

    // A power of two.
    int side() const { return table_.size().width; }
    const float& at(CellPoint cell) const { return table_[{cell.x & (side() - 1), cell.y & (side() - 1)}]; }
    std::size_t bytes() const { return table_.values().size_bytes(); }

private:
    void add_octave(int wavelength, float strength);

    CellGrid<float> table_;
};

} // namespace craterline

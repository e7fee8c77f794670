#pragma once

#include "base/grid.hpp"

namespace craterline {

// Which of a tile and its eight neighbours have creep: all that the tile's look depends on.
struct CreepAround {
    std::uint16_t bits = 0; // row by row from the north-west

    // Creep at the map's border goes on beyond it.
    static CreepAround of(const TileGrid<std::uint8_t>& creep, TilePoint tile) {
        CreepAround around;
        for (int bit = 0; bit < 9; ++bit) {
            if (creep.nearest(tile + TilePoint{bit % 3 - 1, bit / 3 - 1}) != 0) { around.bits |= 1 << bit; }
        }
        return around;
    }
    bool has(TilePoint offset) const { return (bits >> (3 * offset.y + offset.x + 4) & 1) != 0; }
    bool none() const { return bits == 0; }
    bool all() const { return bits == 0x1FF; }
    friend bool operator==(CreepAround, CreepAround) = default;
};

} // namespace craterline

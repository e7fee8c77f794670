#pragma once

#include "base/grid.hpp"

namespace craterline {

// Which of a tile and its eight neighbours have creep: all that the tile's look depends on.
struct CreepNeighbours {
    std::uint16_t bits = 0; // row by row from the north-west

    // Creep at the map's border goes on beyond it.
    static CreepNeighbours of(const TileGrid<std::uint8_t>& creep, TilePoint tile) {
        CreepNeighbours around;
        const int west = std::max(tile.x - 1, 0);
        const int east = std::min(tile.x + 1, creep.size().width - 1);
        for (int down = 0; down < 3; ++down) {
            const std::uint8_t* row = &creep.nearest({0, tile.y + down - 1});
            around.bits |= (row[west] | row[tile.x] << 1 | row[east] << 2) << 3 * down;
        }
        return around;
    }
    bool has(TilePoint offset) const { return (bits >> (3 * offset.y + offset.x + 4) & 1) != 0; }
    bool none() const { return bits == 0; }
    bool all() const { return bits == 0x1FF; }
    friend bool operator==(CreepNeighbours, CreepNeighbours) = default;
};

} // namespace craterline

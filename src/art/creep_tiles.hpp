#pragma once

#include "base/grid.hpp"
#include "base/math/hash.hpp"
#include "formats/starcraft/art/creep_edges.hpp"

namespace craterline {

constexpr int plain_creep_fills = 6;
constexpr int rare_creep_fills = 7;

// By position, so that it stays put. One tile in 25 gets a rare one.
constexpr int creep_fill_at(TilePoint tile) {
    const std::uint32_t hash = hash_position(tile.x, tile.y);
    const auto choice = static_cast<int>(hash / 25);
    return hash % 25 != 0 ? choice % plain_creep_fills : plain_creep_fills + choice % rare_creep_fills;
}

// For a tile without creep; -1 for none.
inline int creep_edge_at(const TileGrid<std::uint8_t>& creep, TilePoint tile) {
    const bool inside = creep.bounds().grown(-1).contains(tile);
    unsigned mask = 0;
    for (std::size_t bit = 0; bit < creep_neighbours.size(); ++bit) {
        const TilePoint neighbour = tile + creep_neighbours[bit];
        mask |= unsigned{inside ? creep[neighbour] : creep.value_or(neighbour, 0)} << bit;
    }
    return creep_edge_frame(mask);
}

} // namespace craterline

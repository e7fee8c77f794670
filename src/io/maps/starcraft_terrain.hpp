#pragma once

#include "io/maps/tile_kinds.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// `tileset` is 0 to 7.
constexpr Mood mood_of_tileset(int tileset) { return static_cast<Mood>(static_cast<int>(Mood::badlands) + tileset); }

// The cells of a StarCraft map. Open water is shallow within a tile of anything else, and deep past three tiles.
CellGrid<Cell> cells_of_tiles(const TileGrid<std::uint16_t>& tile_ids, const TileKinds& kinds);

} // namespace craterline

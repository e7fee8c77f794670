#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "formats/starcraft/art/cv5.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// A bit for each cell of a tile: 4 * row + column.
struct CellMasks {
    std::uint16_t walkable = 0, middle = 0, high = 0, blocks_sight = 0, ramp = 0;
};

struct CellKind {
    TerrainKind kind = TerrainKind::void_;
    TerrainDetail detail = TerrainDetail::none;
};

struct GroupKinds {
    CellKind ground, blocked; // of the walkable cells, and of the others
    bool creep = false;
    std::array<std::uint16_t, tile_variants> patterns{};
};

// What every tile id of one StarCraft tileset is. Open water is `deep_water` here, since its depth depends on the map.
struct TileKinds {
    std::vector<CellMasks> patterns;
    std::vector<GroupKinds> groups{tile_groups};

    const GroupKinds& group(std::uint16_t tile_id) const { return groups[group_of(tile_id)]; }
    const CellMasks& masks(std::uint16_t tile_id) const {
        return patterns[group(tile_id).patterns[variant_of(tile_id)]];
    }
};

constexpr std::string_view tile_kinds_path = "starcraft/terrain-kinds.txt";

// Reads one tileset of that file, whose first lines describe it.
Result<TileKinds> parse_tile_kinds(const File& table, std::string_view tileset);

} // namespace craterline

#include "scene/terrain.hpp"

namespace craterline {

std::optional<TerrainKind> terrain_kind_named(std::string_view name) {
    const auto found = std::ranges::find(terrain_names, name);
    if (found == terrain_names.end()) { return std::nullopt; }
    return static_cast<TerrainKind>(found - terrain_names.begin());
}

Terrain terrain_from_tiles(const TileGrid<TerrainKind>& kinds, const TileGrid<std::uint8_t>& levels) {
    Terrain terrain;
    terrain.cells = CellGrid<Cell>({kinds.size().width * cells_per_tile, kinds.size().height * cells_per_tile});
    for_each_point(terrain.cells.bounds(), [&](CellPoint at) {
        const TilePoint tile{at.x / cells_per_tile, at.y / cells_per_tile};
        const TerrainKind kind = kinds[tile];
        const bool stands_in_ground = kind == TerrainKind::cliff || kind == TerrainKind::ramp;
        terrain.cells[at] = {.kind = kind,
                             .floor = stands_in_ground ? TerrainKind::dirt : kind,
                             .level = levels[tile],
                             .walkable = kind < TerrainKind::medium_water};
    });
    return terrain;
}

} // namespace craterline

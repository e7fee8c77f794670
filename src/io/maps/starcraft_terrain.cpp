#include "io/maps/starcraft_terrain.hpp"

namespace craterline {
namespace {

Cell cell_of(const GroupKinds& group, const CellMasks& masks, int bit) {
    const auto has = [bit](std::uint16_t mask) { return (mask >> bit & 1) != 0; };
    CellKind surface = has(masks.walkable) ? group.ground : group.blocked;
    if (has(masks.walkable & masks.ramp)) { surface = {TerrainKind::ramp}; }
    return {.kind = surface.kind,
            .floor = group.ground.kind,
            .detail = surface.detail,
            .level = static_cast<std::uint8_t>(has(masks.high) ? 2 : masks.middle >> bit & 1),
            .walkable = has(masks.walkable),
            .blocks_sight = has(masks.blocks_sight)};
}

// A chamfer distance: with steps of 3 and 4 its contours are nearly round.
constexpr int straight_step = 3;
constexpr int diagonal_step = 4;
constexpr int shallow_reach = straight_step * cells_per_tile;
constexpr int medium_reach = 3 * shallow_reach;

// Carries distances down and to the right when `direction` is 1, and back when it is -1.
void sweep(CellGrid<std::uint8_t>& distances, int direction) {
    const Size size = distances.size();
    for_each_point(distances.bounds(), [&](CellPoint step) {
        const CellPoint at = direction > 0 ? step : CellPoint{size.width - 1, size.height - 1} - step;
        if (distances[at] == 0) { return; }
        const auto behind = [&](int x, int y) -> int {
            return distances.value_or(at - CellPoint{x * direction, y * direction}, medium_reach);
        };
        distances[at] = std::min({behind(0, 0), std::min(behind(1, 0), behind(0, 1)) + straight_step,
                                  std::min(behind(1, 1), behind(-1, 1)) + diagonal_step});
    });
}

void grade_water(CellGrid<Cell>& cells) {
    CellGrid<std::uint8_t> distances(cells.size());
    std::ranges::transform(cells.values(), distances.values().begin(), [](const Cell& cell) {
        return cell.kind == TerrainKind::deep_water && cell.detail == TerrainDetail::none ? medium_reach + 1 : 0;
    });
    sweep(distances, 1);
    sweep(distances, -1);
    for_each_point(cells.bounds(), [&](CellPoint at) {
        if (distances[at] == 0 || distances[at] > medium_reach) { return; }
        cells[at].kind = distances[at] <= shallow_reach ? TerrainKind::shallow_water : TerrainKind::medium_water;
    });
}

} // namespace

CellGrid<Cell> cells_of_tiles(const TileGrid<std::uint16_t>& tile_ids, const TileKinds& kinds) {
    CellGrid<Cell> cells({tile_ids.size().width * cells_per_tile, tile_ids.size().height * cells_per_tile});
    for_each_point(tile_ids.bounds(), [&](TilePoint tile) {
        const GroupKinds& group = kinds.group(tile_ids[tile]);
        const CellMasks& masks = kinds.masks(tile_ids[tile]);
        const CellPoint corner = cell_at(corner_of(tile));
        for (int bit = 0; bit < cells_per_tile * cells_per_tile; ++bit) {
            cells[corner + CellPoint{bit % cells_per_tile, bit / cells_per_tile}] = cell_of(group, masks, bit);
        }
    });
    grade_water(cells);
    return cells;
}

} // namespace craterline

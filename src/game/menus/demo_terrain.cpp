#include "game/menus/demo_terrain.hpp"

#include "base/math/hash.hpp"

namespace craterline {
namespace {

// Smooth, from 0 to 1, with features about `side` cells across.
float noise(CellPoint at, int side, std::uint32_t seed) {
    const auto corner = [&](int dx, int dy) {
        return unit_fraction(hash_position(at.x / side + dx, at.y / side + dy, seed));
    };
    const auto eased = [&](int cell) {
        const float t = static_cast<float>(cell % side) / static_cast<float>(side);
        return t * t * (3 - 2 * t);
    };
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), eased(at.x)),
                     std::lerp(corner(0, 1), corner(1, 1), eased(at.x)), eased(at.y));
}

// In cells, outside a rough ellipse; negative inside it.
float beyond(CellPoint at, CellPoint centre, float width, float height) {
    const float x = static_cast<float>(at.x - centre.x) / width;
    const float y = static_cast<float>(at.y - centre.y) / height;
    return (std::sqrt(x * x + y * y) - 1) * height + (noise(at, 14, 1) - 0.5F) * 7;
}

Cell plain(TerrainKind kind, std::uint8_t level = 0) {
    return {.kind = kind, .floor = kind, .level = level, .walkable = kind < TerrainKind::medium_water};
}

TerrainKind open_ground(CellPoint at) {
    const float green =
        0.7F * noise(at, 30, 2) + 0.3F * noise(at, 9, 3) + static_cast<float>(std::abs(at.y - 112) - 26) / 170;
    if (green > 0.5F) { return TerrainKind::grass; }
    if (green > 0.44F) { return TerrainKind::scrub; }
    return noise(at, 17, 4) > 0.8F ? TerrainKind::mud : TerrainKind::dirt;
}

Cell demo_cell(CellPoint at) {
    const float plateau = beyond(at, {150, 36}, 78, 44);
    if (plateau < -5) { return plain(open_ground(at), 1); }
    if (plateau < 0) {
        const bool ramp = std::abs(at.x - 128) < 7 && at.y > 36;
        return {.kind = ramp ? TerrainKind::ramp : TerrainKind::cliff,
                .floor = TerrainKind::dirt,
                .level = static_cast<std::uint8_t>(plateau < -2.5F ? 1 : 0),
                .walkable = ramp};
    }
    const float lake = beyond(at, {168, 184}, 74, 42);
    if (lake < -11) { return plain(TerrainKind::deep_water); }
    if (lake < -5) { return plain(TerrainKind::medium_water); }
    if (lake < 0) { return plain(TerrainKind::shallow_water); }
    if (lake < 4) { return plain(TerrainKind::sand); }
    if (Rect<Cells>{68, 88, 112, 136}.contains(at)) { return plain(TerrainKind::cement); }
    if (Rect<Cells>{0, 108, 68, 116}.contains(at)) { return plain(TerrainKind::road); }
    return plain(open_ground(at));
}

} // namespace

Terrain demo_terrain() {
    Terrain terrain;
    terrain.cells = CellGrid<Cell>({80 * cells_per_tile, 56 * cells_per_tile});
    for_each_point(terrain.cells.bounds(), [&](CellPoint at) { terrain.cells[at] = demo_cell(at); });
    return terrain;
}

} // namespace craterline

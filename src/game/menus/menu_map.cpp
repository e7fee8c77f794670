#include "game/menus/menu_map.hpp"

#include "game/maps/generator/map_draft.hpp"

namespace craterline {
namespace {

using sim::maps::plain;

// From 0 to 1, with features about `side` cells across.
float patches(CellPoint at, int side, std::uint32_t seed) {
    return 0.5F + static_cast<float>(integer_noise({at.x, at.y}, side, seed)) / 200;
}

// In cells, outside a rough ellipse; negative inside it.
float beyond(CellPoint at, CellPoint centre, float width, float height) {
    const float x = static_cast<float>(at.x - centre.x) / width;
    const float y = static_cast<float>(at.y - centre.y) / height;
    return (std::sqrt(x * x + y * y) - 1) * height + (patches(at, 14, 1) - 0.5F) * 7;
}

TerrainKind open_ground(CellPoint at) {
    const float from_the_front = static_cast<float>(std::abs(at.y - 112) - 26) / 170;
    const float green = 0.7F * patches(at, 30, 2) + 0.3F * patches(at, 9, 3) + from_the_front;
    if (green > 0.5F) { return TerrainKind::grass; }
    if (green > 0.44F) { return TerrainKind::scrub; }
    return patches(at, 17, 4) > 0.8F ? TerrainKind::mud : TerrainKind::dirt;
}

Cell menu_cell(CellPoint at) {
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

sim::GameMap menu_map() {
    const std::vector<MapPoint> starts{{736, 784}, {1888, 944}};
    sim::GameMap map{.name = "menu",
                     .starts = starts,
                     .sites = starts,
                     .things = {{"crystals", {480, 752}},
                                {"crystals_squat", {480, 816}},
                                {"crystals_leaning", {512, 688}},
                                {"tree", {944, 432}},
                                {"pine", {1008, 496}},
                                {"birch", {1680, 624}},
                                {"tree", {1744, 592}}}};
    map.terrain.cells = CellGrid<Cell>({80 * cells_per_tile, 56 * cells_per_tile});
    for_each_point(map.terrain.cells.bounds(), [&](CellPoint at) { map.terrain.cells[at] = menu_cell(at); });
    return map;
}

} // namespace craterline

#include "view/terrain/landscape/ramp_planes.hpp"

#include <gtest/gtest.h>

namespace craterline::paint {
namespace {

// A ramp that falls 3 pixels a cell to the south, from row 4 to row 16, with ripples along its treads.
FloatField flattened(Material ground) {
    LandformGrid landforms({20, 20});
    FloatField heights(landforms.size());
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const bool sloped = at.y >= 4 && at.y <= 16;
        landforms[at] = {sloped ? Landform::ramp : Landform::open, static_cast<std::uint8_t>(at.y < 10 ? 1 : 0),
                         ground};
        heights[at] = std::clamp(48.0F - 3 * at.y, 0.0F, 36.0F) + (at.x % 2 == 0 ? 2 : -2);
    });
    flatten_stairs(heights, landforms);
    return heights;
}

TEST(FlattenStairs, TakesTheRipplesOutOfABuiltRampAndStopsAtItsLevels) {
    const FloatField heights = flattened(Material::stairs);
    for (int x = 0; x < 20; ++x) {
        EXPECT_NEAR((heights[{x, 2}]), 36, 0.01);
        EXPECT_NEAR((heights[{x, 7}]), 27, 0.01);
        EXPECT_NEAR((heights[{x, 18}]), 0, 0.01);
    }
}

// A step from level 0 down to level 1 at row 20, on a StarCraft map of that floor, with a strip of `patch` along it.
LandformGrid survey_of_step(TerrainKind floor, Cell patch) {
    Terrain terrain = terrain_from_tiles(TileGrid<TerrainKind>({12, 12}, floor), TileGrid<std::uint8_t>({12, 12}));
    terrain.tile_ids = TileGrid<std::uint16_t>({12, 12});
    for_each_point(terrain.cells.bounds(), [&](CellPoint at) {
        if (Rect<Cells>{8, 18, 40, 22}.contains(at)) { terrain.cells[at] = patch; }
        terrain.cells[at].level = at.y < 20 ? 0 : 1;
    });
    return classify_terrain(terrain);
}

TEST(Ramps, AreOfOneMaterialWhateverTilesWereUsedToWidenThem) {
    const Cell bridge{TerrainKind::road, TerrainKind::road, TerrainDetail::bridge};
    EXPECT_EQ((survey_of_step(TerrainKind::dirt, bridge)[{24, 20}].ground), Material::dirt);
    EXPECT_EQ((survey_of_step(TerrainKind::metal, {TerrainKind::ramp, TerrainKind::metal})[{24, 20}].ground),
              Material::stairs);
}

TEST(FlattenStairs, LeavesARampOfEarthAsItIs) {
    const FloatField heights = flattened(Material::dirt);
    EXPECT_EQ((heights[{4, 7}]), 29);
    EXPECT_EQ((heights[{5, 7}]), 25);
}

} // namespace
} // namespace craterline::paint

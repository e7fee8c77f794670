#include "scene/known/knowledge.hpp"

#include <gtest/gtest.h>

#include "scene/known/explored_terrain.hpp"
#include "scene/mosaic.hpp"
#include "support/worlds.hpp"

namespace craterline::test {

TEST(Knowledge, HasOnlyThePartOfAShotsWayThatIsInSight) {
    TestGame game;
    const MapPosition scout = on_tile(5, 5);
    std::vector<TileChange> corridor;
    for (int x = 5; x <= 9; ++x) { corridor.push_back({{x, 5}, mask_of(0)}); }
    game.report({.tick = 0,
                 .units = std::vector{game.unit(1, "trooper", 0, scout)},
                 .vision = corridor,
                 .effects = {{game.type("shell"), on_tile(35, 5), scout, 30}}});
    Knowledge knowledge(game.frame(), 0);
    EXPECT_TRUE(knowledge.of(game.frame(), 20).effects.empty());
    const std::vector<Effect> known = knowledge.of(game.frame(), 28).effects;
    ASSERT_EQ(known.size(), 1U);
    EXPECT_EQ(tile_at(known[0].at), (TilePoint{9, 5}));
    EXPECT_EQ(known[0].to, scout);
    EXPECT_EQ(std::pair(known[0].since, known[0].ticks), std::pair(26, 4));
}

TEST(Knowledge, DatesAScarWhenItIsFound) {
    TestGame game;
    game.report({.tick = 7, .scars = {{ScarKind::crater, {1000, 100}}, {ScarKind::crater, {500, 500}}}});
    game.report(90, {game.unit(1, "trooper", 0, {500, 500})});
    const Frame known = Knowledge(game.frame(), 0).of(game.frame(), 90);
    const auto records = records_of(known.scars_seen[0][tile_at(MapPoint{500, 500})]);
    ASSERT_EQ(records.size(), 1U);
    EXPECT_EQ(std::pair(records[0]->tick, records[0]->number), std::pair(90, 0U));
    EXPECT_EQ(known.ground.scars(), ScarMap());
}

TEST(Knowledge, LeavesOutTheArtOfUnexploredGround) {
    Terrain terrain = flat_terrain();
    Mosaic mosaic{.pieces = {Image({32, 32}, red), Image({32, 32}, green), Image({32, 32}, blue)},
                  .stacks = {{{0}}, {{1}}},
                  .tiles = TileGrid<std::uint16_t>(terrain.tiles(), 1),
                  .figures = {{MapRect::of({32, 32}), {{2}}}},
                  .uprights = {{0, {1400, 800}}}};
    mosaic.tiles[{40, 20}] = 0;
    terrain.mosaic = std::make_shared<Mosaic>(mosaic);
    terrain.decorations = {{1, {170, 170}}, {2, {1400, 800}}};
    TestGame game(terrain);
    game.report(0, {game.unit(1, "trooper", 0, on_tile(5, 5))});

    const Terrain known = explored_terrain(game.frame(), 0);
    EXPECT_EQ(known.mosaic->pieces, std::vector{Image({32, 32}, green)});
    EXPECT_EQ(known.mosaic->stacks[known.mosaic->tiles[(TilePoint{5, 5})]], Mosaic::Stack{{0}});
    EXPECT_TRUE(known.mosaic->uprights.empty());
    EXPECT_EQ(known.decorations, std::vector{terrain.decorations[0]});
}

} // namespace craterline::test

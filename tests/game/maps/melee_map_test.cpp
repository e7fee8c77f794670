#include "game/maps/melee_map.hpp"

#include <gmock/gmock.h>

#include "io/maps/starcraft_map.hpp"
#include "support/chk_builder.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using testing::ElementsAre;

constexpr int marine = 0, minerals = 176, geyser = 188, start = 214, nobody = 11;

ChkBuilder duel() { return ChkBuilder({64, 64}).name("Duel").unit(start, 1, {1792, 1808}).unit(start, 0, {320, 240}); }

// One under another, on the tiles from `top` down.
void add_minerals(ChkBuilder& chk, TilePoint top, int count) {
    for (int i = 0; i < count; ++i) { chk.unit(minerals + i % 3, nobody, corner_of(top) + MapPoint{32, 16 + 32 * i}); }
}

// Over squares of 16 pixels, round resources and whatever stops wheels.
bool wheels_can_go(const sim::GameMap& map, MapPoint from, MapPoint to) {
    struct Squares;
    const auto square_at = [](MapPoint p) { return Point<Squares>{p.x / 16, p.y / 16}; };
    Grid<std::uint8_t, Squares> open({map.terrain.tiles().width * 2, map.terrain.tiles().height * 2}, 1);
    for_each_point(map.terrain.cells.bounds(), [&](CellPoint at) {
        const Cell& cell = map.terrain.cells[at];
        if (!cell.walkable || cell.kind == TerrainKind::rocky) { open[{at.x / 2, at.y / 2}] = 0; }
    });
    for (const sim::MapThing& thing : map.things) {
        const int half = thing.type == "vent" ? 2 : 1;
        for_each_point(Rect<Squares>{-2 * half, -half, 2 * half, half}.moved(square_at(thing.at)),
                       [&](auto square) { open[square] = 0; });
    }
    for (std::vector waiting{square_at(from)}; !waiting.empty();) {
        const auto square = waiting.back();
        waiting.pop_back();
        if (open.value_or(square, 0) == 0) { continue; }
        if (square == square_at(to)) { return true; }
        open[square] = 0;
        for (const auto step : {Point<Squares>{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) { waiting.push_back(square + step); }
    }
    return false;
}

TEST(MeleeMap, KeepsStartsAndTheirResourcesAndNothingElse) {
    ChkBuilder chk = duel();
    chk.unit(marine, 0, {400, 400}).unit(geyser, nobody, {320, 64}).unit(minerals + 1, nobody, {128, 240});
    const sim::GameMap map = must(melee_map(chk.file(), built_in_data()));
    EXPECT_EQ(map.name, "Duel");
    EXPECT_THAT(map.starts, ElementsAre(MapPoint{320, 240}, MapPoint{1792, 1808}));
    EXPECT_EQ(map.sites, map.starts);
    EXPECT_THAT(map.things,
                ElementsAre(sim::MapThing{"vent", {320, 64}}, sim::MapThing{"crystals_leaning", {128, 240}}));
}

TEST(MeleeMap, PutsASiteThreeTilesFromALineOfMinerals) {
    ChkBuilder chk = duel();
    add_minerals(chk, {1, 30}, 7);
    const sim::GameMap map = must(melee_map(chk.file(), built_in_data()));
    ASSERT_EQ(map.sites.size(), 3U);
    EXPECT_EQ(map.sites[2], (MapPoint{8 * 32, 33 * 32 + 16})); // tiles 6 to 9, and 32 to 34
    EXPECT_EQ(map.things.size(), 7U);
}

TEST(MeleeMap, LeavesOutAStackedWallOfMinerals) {
    ChkBuilder chk = duel();
    for (int layer = 0; layer < 5; ++layer) { add_minerals(chk, {30, 30}, 2); }
    const sim::GameMap map = must(melee_map(chk.file(), built_in_data()));
    EXPECT_EQ(map.sites.size(), 2U);
    EXPECT_TRUE(map.things.empty());
}

TEST(MeleeMap, RefusesAMapThatTwoCannotPlay) {
    EXPECT_EQ(refusal_of(melee_map(ChkBuilder({64, 64}).unit(start, 0, {320, 240}).file(), built_in_data())),
              "map.chk: a game needs 2 start locations, and this map has 1");
    ChkBuilder sea({64, 64}, 0, badlands_tile::water);
    sea.unit(start, 0, {320, 240}).unit(start, 1, {1792, 1808});
    EXPECT_EQ(refusal_of(melee_map(sea.file(), built_in_data())),
              "map.chk: there is no room for a base near the start location at 320, 240");
}

TEST(MeleeMap, MakesRealMapsPlayable) {
    SKIP_WITHOUT_CORPUS();
    const std::map<std::string, std::size_t> players{
        {"benzene", 2},          {"circuit-breakers", 4}, {"cross-game", 2}, {"destination", 2},
        {"eclipse", 2},          {"fighting-spirit", 4},  {"la-mancha", 4},  {"neo-bloody-ridge", 2},
        {"polaris-rhapsody", 2}, {"polypoid", 4},         {"tau-cross", 3}};
    for (const auto& [name, count] : players) {
        SCOPED_TRACE(name);
        const File file = corpus_file("starcraft/maps/" + name + ".scx");
        const sim::GameMap map = must(melee_map(file, built_in_data()));
        ASSERT_EQ(map.starts.size(), count);
        EXPECT_GE(map.sites.size(), 3 * count);
        EXPECT_TRUE(wheels_can_go(map, map.starts[0], map.starts[1]));
        for (const PlacedUnit& unit : must(load_starcraft_map(file, built_in_data())).units) {
            if (unit.type == start) { EXPECT_THAT(map.starts, testing::Contains(unit.at)); }
        }
        for (const MapPoint site : map.sites) {
            const MapRect around = MapRect::at(site, {}).grown(10 * 32);
            EXPECT_GE(std::ranges::count_if(map.things, [&](const auto& thing) { return around.contains(thing.at); }),
                      6)
                << site.x << ", " << site.y;
        }
    }
}

} // namespace
} // namespace craterline::test

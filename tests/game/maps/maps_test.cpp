#include <map>
#include <set>

#include <gtest/gtest.h>

#include "base/math/hash.hpp"
#include "game/sim/game_map.hpp"

namespace craterline::sim {
namespace {

constexpr int side = 96 * 32;
constexpr std::size_t highlands = 0, riverlands = 1, town = 2;
constexpr std::uint32_t seeds = 6;

template <class Check>
void for_each_map_of(std::size_t which, Check check) {
    for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(std::string(generated_map_names.at(which)) + ", seed " + std::to_string(seed));
        check(generate_map(which, seed));
    }
}

template <class Check>
void for_each_map(Check check) {
    for (const std::size_t which : {highlands, riverlands, town}) { for_each_map_of(which, check); }
}

bool is_tree(const MapThing& thing) { return thing.type == "tree" || thing.type == "pine" || thing.type == "birch"; }
bool is_crystal(const MapThing& thing) { return thing.type.starts_with("crystals"); }

MapRect block_about(MapPoint at, Size tiles) {
    return MapRect::at(at - MapPoint{tiles.width * 16, tiles.height * 16}, {tiles.width * 32, tiles.height * 32});
}

// Those of the things that stand still, then those of a base at each site.
std::vector<MapRect> blocks_of(const GameMap& map, bool with_bases) {
    std::vector<MapRect> blocks;
    for (const MapThing& thing : map.things) {
        if (is_tree(thing)) { blocks.push_back(block_about(thing.at, {1, 1})); }
        if (is_crystal(thing)) { blocks.push_back(block_about(thing.at, {2, 1})); }
        if (thing.type == "vent") { blocks.push_back(block_about(thing.at, {4, 2})); }
        if (thing.type == "house") { blocks.push_back(block_about(thing.at, {2, 2})); }
    }
    if (with_bases) {
        for (const MapPoint site : map.sites) { blocks.push_back(block_about(site, {4, 3})); }
    }
    return blocks;
}

bool takes_wheels(const Cell& cell) { return cell.walkable && cell.kind != TerrainKind::rocky; }
bool is_buildable(const Cell& cell) {
    return takes_wheels(cell) && cell.kind != TerrainKind::ramp && !is_water(cell.kind);
}

// The tiles that have only cells which pass the test, and none of the blocks.
template <class Test>
TileGrid<std::uint8_t> tiles_where(const GameMap& map, const std::vector<MapRect>& blocks, Test test) {
    TileGrid<std::uint8_t> open(map.terrain.tiles(), 1);
    for_each_point(map.terrain.cells.bounds(), [&](CellPoint at) {
        if (!test(map.terrain.cells[at])) { open[{at.x / 4, at.y / 4}] = 0; }
    });
    for (const MapRect block : blocks) {
        for_each_point(tiles_under(block), [&](TilePoint tile) { open[tile] = 0; });
    }
    return open;
}

// Where the middle of something 3 tiles square can go.
TileGrid<std::uint8_t> wide_ways(const TileGrid<std::uint8_t>& open, MapPoint from) {
    TileGrid<std::uint8_t> reached(open.size());
    std::vector<TilePoint> waiting{tile_at(from)};
    while (!waiting.empty()) {
        const TilePoint tile = waiting.back();
        waiting.pop_back();
        bool fits = true;
        for_each_point(TileRect::at(tile, {1, 1}).grown(1), [&](TilePoint t) { fits &= open.value_or(t, 0) != 0; });
        if (!fits || reached[tile] != 0) { continue; }
        reached[tile] = 1;
        for (const TilePoint step : {TilePoint{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) { waiting.push_back(tile + step); }
    }
    return reached;
}

template <class Test>
bool joins_the_starts(const GameMap& map, Test test) {
    return wide_ways(tiles_where(map, blocks_of(map, false), test), map.starts[0])[tile_at(map.starts[1])] != 0;
}

TEST(GeneratedMap, IsTheSameAfterHalfATurn) {
    for_each_map([](const GameMap& map) {
        ASSERT_EQ(map.terrain.pixels(), (Size{side, side}));
        const auto cells = map.terrain.cells.values();
        EXPECT_TRUE(std::equal(cells.begin(), cells.end(), cells.rbegin()));
        ASSERT_EQ(map.starts.size(), 2U);
        EXPECT_EQ(map.starts[0] + map.starts[1], (MapPoint{side, side}));
        for (const MapPoint site : map.sites) {
            EXPECT_EQ(std::ranges::count(map.sites, MapPoint{side, side} - site), 1);
        }
        for (const MapThing& thing : map.things) {
            EXPECT_TRUE(std::ranges::any_of(map.things, [&](const MapThing& twin) {
                return twin.at + thing.at == MapPoint{side, side} && twin.type == thing.type;
            })) << thing.type;
        }
    });
}

TEST(GeneratedMap, DependsOnItsSeedAlone) {
    for (const std::size_t which : {highlands, riverlands, town}) {
        const GameMap map = generate_map(which, 1);
        const GameMap other = generate_map(which, 2);
        EXPECT_TRUE(map == generate_map(which, 1));
        int changed = 0;
        for_each_point(map.terrain.cells.bounds(),
                       [&](CellPoint at) { changed += map.terrain.cells[at] == other.terrain.cells[at] ? 0 : 1; });
        EXPECT_GT(changed, 384 * 384 / 4) << map.name;
    }
}

// Both sides of a network game make the map for themselves. These move when a design does.
TEST(GeneratedMap, IsTheSameFromEveryCompiler) {
    constexpr std::array<std::uint32_t, 3> expected{554474669U, 67143626U, 1378119344U};
    for (const std::size_t which : {highlands, riverlands, town}) {
        const GameMap map = generate_map(which, 7);
        std::uint32_t hash = 0;
        for (const Cell& cell : map.terrain.cells.values()) {
            hash = hash_position(static_cast<int>(cell.kind), cell.level, hash);
        }
        for (const MapThing& thing : map.things) { hash = hash_position(thing.at.x, thing.at.y, hash + thing.heading); }
        EXPECT_EQ(hash, expected.at(which)) << map.name;
    }
}

TEST(GeneratedMap, PutsBlocksOnWholeFreeTiles) {
    for_each_map([](const GameMap& map) {
        TileGrid<std::uint8_t> free = tiles_where(map, {}, is_buildable);
        for (const MapRect block : blocks_of(map, true)) {
            EXPECT_TRUE(block.left % 32 == 0 && block.top % 32 == 0);
            for_each_point(tiles_under(block), [&](TilePoint tile) {
                ASSERT_EQ(free.value_or(tile, 0), 1) << tile.x << ", " << tile.y;
                free[tile] = 0;
            });
        }
        EXPECT_LE(std::ranges::count_if(map.things, is_tree), 300);
    });
}

TEST(GeneratedMap, GivesEachSiteSevenCrystalsAndAVentThreeOrFourTilesOff) {
    for_each_map([](const GameMap& map) {
        EXPECT_TRUE(map.sites.size() == 6 || map.sites.size() == 8);
        for (const MapPoint site : map.sites) {
            const MapRect base = block_about(site, {4, 3});
            const auto count = [&](std::string_view type, Size tiles) {
                return std::ranges::count_if(map.things, [&](const MapThing& thing) {
                    const MapRect block = block_about(thing.at, tiles);
                    return thing.type.starts_with(type) && !block.overlaps(base.grown(3 * 32)) &&
                           block.overlaps(base.grown(5 * 32));
                });
            };
            EXPECT_EQ(count("crystals", {2, 1}), 7);
            EXPECT_EQ(count("vent", {4, 2}), 1);
        }
    });
}

TEST(GeneratedMap, LetsWheelsReachEverySiteByWaysThreeTilesWide) {
    for_each_map([](const GameMap& map) {
        const auto reached = wide_ways(tiles_where(map, blocks_of(map, false), takes_wheels), map.starts[0]);
        for (const MapPoint site : map.sites) { EXPECT_EQ(reached[tile_at(site)], 1) << site.x << ", " << site.y; }
    });
}

TEST(GeneratedMap, LeavesAMainRoomToBuild) {
    for_each_map([](const GameMap& map) {
        const int level = map.terrain.cells[cell_at(map.starts[0])].level;
        const auto free = tiles_where(map, blocks_of(map, true),
                                      [&](const Cell& cell) { return is_buildable(cell) && cell.level == level; });
        int room = 0;
        for_each_point(TileRect::at(tile_at(map.starts[0]), {1, 1}).grown(16),
                       [&](TilePoint tile) { room += free.value_or(tile, 0); });
        EXPECT_GE(room, 26 * 22);
    });
}

TEST(Highlands, HasMainsOnHighGroundThatOnlyARampLeaves) {
    for_each_map_of(highlands, [](const GameMap& map) {
        EXPECT_EQ(map.terrain.cells[cell_at(map.starts[0])].level, 1);
        EXPECT_FALSE(joins_the_starts(map, [](const Cell& c) { return c.walkable && c.kind != TerrainKind::ramp; }));
    });
}

TEST(Riverlands, IsCrossedByBridgeOrFordAndNoOtherWay) {
    for_each_map_of(riverlands, [](const GameMap& map) {
        const auto dry = [](const Cell& cell) { return !is_water(cell.kind); };
        const auto unbridged = [](const Cell& cell) { return cell.walkable && cell.detail != TerrainDetail::bridge; };
        EXPECT_TRUE(joins_the_starts(map, dry));
        EXPECT_TRUE(joins_the_starts(map, unbridged));
        EXPECT_FALSE(joins_the_starts(map, [&](const Cell& cell) { return dry(cell) && unbridged(cell); }));

        std::set<TerrainKind> kinds;
        for (const Cell& cell : map.terrain.cells.values()) { kinds.insert(cell.kind); }
        using enum TerrainKind;
        for (const TerrainKind kind : {shallow_water, medium_water, deep_water, mud, sand, road}) {
            EXPECT_TRUE(kinds.contains(kind)) << terrain_names.at(static_cast<std::size_t>(kind));
        }
    });
}

TEST(Town, HasCarsOnRoadsPeopleOnSidewalksAndAMonsterInTheMiddle) {
    for_each_map_of(town, [](const GameMap& map) {
        std::map<std::string, int> counts;
        for (const MapThing& thing : map.things) {
            ++counts[thing.type];
            const TerrainKind ground = map.terrain.cells[cell_at(thing.at)].kind;
            if (thing.type == "car" || thing.type == "van") { EXPECT_EQ(ground, TerrainKind::road); }
            if (thing.type == "person" || thing.type == "jogger") { EXPECT_EQ(ground, TerrainKind::sidewalk); }
            if (thing.type == "behemoth") { EXPECT_EQ(thing.at, (MapPoint{side / 2, side / 2})); }
        }
        EXPECT_EQ(counts["house"], 40);
        EXPECT_EQ(counts["car"] + counts["van"], 12);
        EXPECT_EQ(counts["person"] + counts["jogger"], 30);
        EXPECT_EQ(counts["behemoth"], 1);
    });
}

} // namespace
} // namespace craterline::sim

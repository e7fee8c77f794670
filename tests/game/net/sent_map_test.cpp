#include "game/net/sent_map.hpp"

#include "game/new_game.hpp"
#include "game/rules_file.hpp"
#include "support/places.hpp"

namespace craterline::test {
namespace {

class SentMap : public testing::Test {
protected:
    std::optional<sim::GameMap> sent(const sim::GameMap& map) const { return unpack_map(pack_map(map), *rules); }

    FileTree data = built_in_data();
    std::shared_ptr<const sim::Rules> rules = load_rules(data).value();
    sim::GameMap small{"Small",
                       terrain_from_tiles(TileGrid<TerrainKind>({8, 6}), TileGrid<std::uint8_t>({8, 6})),
                       {{0, 0}, {255, 191}},
                       {{0, 0}},
                       {{"crystals", {255, 0}}}};
};

TEST_F(SentMap, ArrivesAsItWas) {
    for (std::size_t which = 0; which < sim::generated_map_names.size(); ++which) {
        const sim::GameMap map = sim::generate_map(which, 5);
        EXPECT_TRUE(sent(map) == map) << map.name;
    }
}

TEST_F(SentMap, OfStarcraftKeepsItsTiles) {
    SKIP_WITHOUT_CORPUS();
    const sim::GameMap map = map_for({corpus_path("starcraft/maps/fighting-spirit.scx").string()}, data).value();
    EXPECT_FALSE(map.terrain.tile_ids.empty());
    EXPECT_FALSE(map.terrain.decorations.empty());
    EXPECT_TRUE(sent(map).value().terrain == map.terrain);
}

TEST_F(SentMap, CanBePlayedWithEverythingOnItsEdge) {
    sim::Match match(rules, sent(small).value(), {.levels = {sim::Level::hard, sim::Level::hard}});
    for (int tick = 0; tick < 100; ++tick) { match.step(); }
    EXPECT_EQ(match.state().tick, 100);
}

TEST_F(SentMap, IsRefusedIfItCannotBePlayed) {
    std::vector<sim::GameMap> maps(8, small);
    maps[0].starts.pop_back();
    maps[1].starts[1].x = 256;
    maps[2].things[0].at.y = -1;
    maps[3].things[0].type = "headquarters";
    maps[4].things[0].heading = 360;
    maps[5].terrain.cells[{3, 3}].kind = static_cast<TerrainKind>(19);
    maps[6].terrain.cells[{3, 3}].level = 3;
    maps[7].terrain.cells = CellGrid<Cell>({257 * cells_per_tile, 6 * cells_per_tile});
    for (std::size_t i = 0; i < maps.size(); ++i) { EXPECT_FALSE(sent(maps[i])) << i; }
}

TEST_F(SentMap, IsRefusedWhenCutShort) {
    const ByteBuffer whole = pack_map(small);
    for (std::size_t size = 0; size < whole.size(); ++size) {
        EXPECT_FALSE(unpack_map(Bytes(whole).first(size), *rules)) << size;
    }
}

} // namespace
} // namespace craterline::test

#include "io/maps/starcraft_map.hpp"

#include "formats/image/png.hpp"
#include "io/maps/map_facts.hpp"
#include "io/maps/tile_kinds.hpp"
#include "io/replay/replay_facts.hpp"
#include "support/places.hpp"
#include "support/property.hpp"
#include "support/replay_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

StarcraftMap loaded(const File& file) { return must(load_starcraft_map(file, built_in_data())); }

// A table far smaller than the real one, for tests that load thousands of maps or need a particular tile.
class SmallTable {
public:
    explicit SmallTable(const std::string& groups = "", const std::string& liquid = "water") {
        std::string text = "p 0 0 0 0 0\np 3 6 4 8 a\n";
        for (const std::string_view name : mood_names) {
            text.append("tileset ").append(name).append(" snow ").append(liquid).append("\n").append(groups);
        }
        folder_.write(std::string(tile_kinds_path), text);
        must(data_.add_folder(folder_.path()));
    }
    Result<StarcraftMap> load(const File& file) const { return load_starcraft_map(file, data_); }

private:
    ScratchFolder folder_;
    FileTree data_;
};

ByteBuffer small_scenario() {
    return ChkBuilder({4, 4})
        .name("Duel")
        .unit(214, 0, {9, 9})
        .sprite(3, 11, {9, 9})
        .section("COLR", ByteBuffer(8))
        .bytes();
}

std::vector<File> containers_of(const ByteBuffer& scenario) {
    const ByteBuffer commands{1, 0, 0, 0, 5, 0, 0x09, 1, 2, 3};
    return {MpqBuilder{.scenario = scenario}.file(), MpqBuilder{.scenario = scenario, .method = 2}.file(),
            ReplayBuilder{.map = scenario, .commands = commands}.file(),
            ReplayBuilder{.map = scenario, .version = ReplayVersion::v1_18}.file(),
            ReplayBuilder{.map = scenario, .version = ReplayVersion::v1_21, .commands = commands}.file()};
}

bool names_file_byte_and_cause(const Error& error, const File& file) {
    return error.file.starts_with(file.name) && error.place == Error::Place::byte && !error.cause.empty();
}

} // namespace

TEST(StarcraftMap, IsTheSameInEveryContainerWhateverItsName) {
    const ChkBuilder builder = ChkBuilder({5, 3}, 4).name("\x03\xC5\xF5\xC8\xA5").tile({4, 2}, 0x41);
    const StarcraftMap bare = loaded(builder.file("no extension"));
    EXPECT_EQ(bare.name, "투혼");
    EXPECT_EQ(bare.terrain.mood, Mood::jungle);
    EXPECT_EQ(bare.terrain.tiles(), (Size{5, 3}));
    EXPECT_EQ((bare.terrain.tile_ids[{4, 2}]), 0x41);
    for (const File& file : containers_of(builder.bytes())) {
        const StarcraftMap map = loaded({"misleading.chk", file.bytes});
        EXPECT_TRUE(map.terrain == bare.terrain);
        EXPECT_EQ(map.replay.has_value(), file.name == "game.rep");
    }
}

TEST(StarcraftMap, KeepsValidUnitsThenUnitSprites) {
    ChkBuilder builder({2, 1});
    builder.sprite(205, 3, {1, 2}, 0)
        .sprite(228, 0, {}, 0)
        .sprite(516, 11, {5, 6})
        .sprite(517, 0, {})
        .sprite(1, 12, {});
    builder.unit(227, 11, {63, 31}, 25, 1 | 4).unit(37, 0, {}, 200, 2 | 8);
    builder.unit(228, 0, {}).unit(0, 12, {}).unit(0, 0, {64, 0}).unit(0, 0, {0, 32});
    const StarcraftMap map = loaded(builder.file());
    const auto fields = [](const PlacedUnit& u) {
        return std::tuple(u.type, u.owner, u.at.x, u.at.y, u.health, u.cloaked, u.burrowed, u.lifted, u.hallucination);
    };
    ASSERT_EQ(map.units.size(), 3U);
    EXPECT_EQ(fields(map.units[0]), std::tuple(227, 11, 63, 31, 0.25F, true, false, true, false));
    EXPECT_EQ(fields(map.units[1]), std::tuple(37, 0, 0, 0, 1.0F, false, true, false, true));
    EXPECT_EQ(fields(map.units[2]), std::tuple(205, 3, 1, 2, 1.0F, false, false, false, false));
    ASSERT_EQ(map.sprites.size(), 1U);
    EXPECT_EQ(std::tuple(map.sprites[0].sprite, map.sprites[0].owner, map.sprites[0].at.y), std::tuple(516, 11, 6));
    EXPECT_EQ(map.terrain.decorations, (std::vector<Decoration>{{516, {5, 6}, opaque(0x4068D4)}}));
}

TEST(StarcraftMap, TakesColoursFromTheReplayElseTheMapElseThePlayerNumber) {
    const ChkBuilder builder = ChkBuilder({1, 1}).section("COLR", ByteBuffer{8, 90, 2, 3, 4, 5, 6, 7});
    const auto on_map = loaded(builder.file()).colors;
    EXPECT_EQ(std::tie(on_map[0], on_map[1], on_map[11]), std::tuple(0xFF088008, 0xFF0C48CC, 0xFF4068D4));
    const auto in_replay = loaded(ReplayBuilder{.map = builder.bytes()}.file()).colors;
    EXPECT_EQ(std::tie(in_replay[0], in_replay[1], in_replay[11]), std::tuple(0xFFFCFC38, 0xFFCCE0D0, 0xFF4068D4));
}

TEST(StarcraftMap, ListsCreepOverPlainGroundAndGivesUnknownGroupsNoGround) {
    const StarcraftMap map = loaded(ChkBuilder({3, 1}).tile({1, 0}, badlands_tile::creep).tile({2, 0}, 0x7FF0).file());
    EXPECT_EQ(map.creep, (std::vector<TilePoint>{{1, 0}}));
    EXPECT_EQ((map.terrain.cells[{4, 0}]), (Cell{.kind = TerrainKind::dirt, .floor = TerrainKind::dirt}));
    EXPECT_EQ((map.terrain.cells[{8, 0}]),
              (Cell{.kind = TerrainKind::void_, .floor = TerrainKind::void_, .walkable = false}));
}

TEST(StarcraftMap, DeepensWaterWithTheDistanceFromLandInEveryDirection) {
    const Terrain terrain =
        loaded(ChkBuilder({9, 9}, 0, badlands_tile::water).tile({4, 4}, badlands_tile::dirt).file()).terrain;
    for (int away = 1; away <= 16; ++away) {
        TerrainKind kind = away <= 4 ? TerrainKind::shallow_water : TerrainKind::medium_water;
        if (away > 12) { kind = TerrainKind::deep_water; }
        for (const CellPoint at : {CellPoint{19 + away, 17}, {16 - away, 17}, {17, 19 + away}, {17, 16 - away}}) {
            EXPECT_EQ(terrain.cells[at], (Cell{.kind = kind, .floor = TerrainKind::dirt, .walkable = false})) << away;
        }
    }
}

TEST(StarcraftMap, GivesEachCellItsKindAndExactBits) {
    using Kind = TerrainKind;
    using Detail = TerrainDetail;
    const auto cells = [](const std::string& kinds, const std::string& liquid) {
        return must(SmallTable("k 2 2 " + kinds + "\nt 2 2 1\n", liquid).load(ChkBuilder({1, 1}).file())).terrain.cells;
    };
    const CellGrid<Cell> row = cells("ruins wall", "water");
    EXPECT_EQ((row[{0, 0}]), (Cell{Kind::sidewalk, Kind::sidewalk, Detail::ruins, 0, true, false}));
    EXPECT_EQ((row[{1, 0}]), (Cell{Kind::ramp, Kind::sidewalk, Detail::none, 1, true, false}));
    EXPECT_EQ((row[{2, 0}]), (Cell{Kind::cliff, Kind::sidewalk, Detail::wall, 2, false, false}));
    EXPECT_EQ((row[{3, 0}]), (Cell{Kind::cliff, Kind::sidewalk, Detail::wall, 0, false, true}));
    EXPECT_EQ((cells("rock shore", "water")[{0, 1}]),
              (Cell{Kind::shallow_water, Kind::rocky, Detail::shore, 0, false}));
    EXPECT_EQ((cells("dirt shore", "lava")[{0, 1}]), (Cell{Kind::lava, Kind::dirt, Detail::shore, 0, false}));
    EXPECT_EQ((cells("sand tar", "tar")[{0, 1}]), (Cell{Kind::deep_water, Kind::sand, Detail::tar, 0, false}));
}

TEST(TileKinds, SaysWhichLineOfADamagedTableIsWrong) {
    const auto refusal = [](std::string_view text) {
        return refusal_of(parse_tile_kinds({"t", bytes_of(text)}, "ice"));
    };
    EXPECT_EQ(refusal(""), "t: the table has no tileset ice");
    EXPECT_EQ(refusal("tileset ice snow water"), "t: the table has no patterns");
    EXPECT_EQ(refusal("# note\r\n\r\nq"), "t:3: expected p, tileset, k or t, not \"q\"");
    EXPECT_EQ(refusal("p 0 0 0 0"), "t:1: expected a number below 65536, not \"\"");
    EXPECT_EQ(refusal("p 0 0 0 0 0\ntileset ice snow water\nt 0 1 1"), "t:3: expected a number below 1, not \"1\"");
    EXPECT_EQ(refusal("tileset ice snow water\nk 0 2048 snow wall"), "t:2: expected a number below 2048, not \"2048\"");
    EXPECT_EQ(refusal("tileset ice slush water"), "t:1: expected a terrain kind, not \"slush\"");
}

TEST(MapFacts, CountResourcesStartsAndEachPlayersCommands) {
    ChkBuilder builder({3, 2});
    builder.tile({0, 0}, badlands_tile::water).unit(214, 5, {40, 50});
    for (const int type : {175, 176, 177, 178, 179, 188}) { builder.unit(type, 11, {}); }
    const StarcraftMap map =
        loaded(ReplayBuilder{.map = builder.bytes(), .commands = {7, 0, 0, 0, 4, 0, 5, 9, 5}}.file());
    const MapFacts facts = facts_of(map);
    EXPECT_EQ(std::tie(facts.width, facts.height, facts.mineral_fields, facts.geysers, facts.walkable_cells),
              std::tuple(3, 2, 3, 1, 80));
    EXPECT_EQ(facts.tileset_name, "badlands");
    ASSERT_EQ(facts.start_locations.size(), 1U);
    EXPECT_EQ(facts.start_locations[0].owner, 5);
    const ReplayFacts game = facts_of(*map.replay);
    EXPECT_EQ(std::tie(game.frames, game.commands, game.last_command_frame), std::tuple(1000, 2, 7));
    EXPECT_EQ(std::tie(game.players.at(0).race, game.players[0].commands), std::tuple("protoss", 1));
    EXPECT_EQ(std::tie(game.players.at(1).race, game.players[1].commands), std::tuple("zerg", 0));
}

TEST(StarcraftFiles, AreNeverTextOrPicturesWhateverTheirName) {
    const ByteBuffer png = encode_png(Image({2, 2}).view(), PngChannels::rgb);
    const MapBytes dds = MapBytes().text("DDS ").u32(124).zeros_to(400);
    const MapBytes anim = MapBytes().text("ANIM").u16(0x204).zeros_to(400);
    for (const Bytes other :
         {bytes_of("{\"craterline\": 1}\n"), bytes_of("TYPE of map: none\n"), bytes_of("VER \t\t\t\t"),
          bytes_of("twelve chars"
                   "reRS and more"),
          Bytes(png), Bytes(dds), Bytes(anim)}) {
        for (const char* name : {"x", "x.chk", "x.scx"}) { EXPECT_FALSE(recognise_starcraft_file({name, other})); }
        EXPECT_EQ(refusal_of(load_starcraft_map({"x", other}, {})), "x: byte 0: not a StarCraft map or replay");
    }
}

TEST(StarcraftFiles, GoByTheirExtensionOnlyWhenTheContentIsNothing) {
    const ByteBuffer zeros(64);
    EXPECT_EQ(recognise_starcraft_file({"a.SCM", zeros}), StarcraftFile::archive);
    EXPECT_EQ(recognise_starcraft_file({"a.scx", bytes_of("MPQ")}), StarcraftFile::archive);
    EXPECT_EQ(recognise_starcraft_file({"a.chk", zeros}), StarcraftFile::chk);
    EXPECT_EQ(recognise_starcraft_file({"a.rep", {}}), StarcraftFile::replay);
    EXPECT_FALSE(recognise_starcraft_file({"a.bin", zeros}));
    EXPECT_EQ(recognise_starcraft_file({"a.rep", MapBytes().text("junk").u32(1).u8(0).raw(small_scenario())}),
              StarcraftFile::chk);
    EXPECT_EQ(refusal_of(load_starcraft_map({"a.scx", {}}, {})), "a.scx: byte 0: the file is empty");
}

TEST(StarcraftFiles, NameTheMemberThatAnErrorLiesIn) {
    for (const File& file : containers_of(ChkBuilder({300, 1}).bytes())) {
        EXPECT_EQ(refusal_of(load_starcraft_map(file, {})),
                  file.name + ": scenario.chk: byte 28: the map is 300x1 tiles; a side must be 1 to 256");
    }
}

TEST(StarcraftFiles, CutOffAnywhereGiveAnErrorWithFileByteAndCause) {
    const SmallTable table;
    for (const File& file : containers_of(small_scenario())) {
        const std::string_view text = as_text(file.bytes);
        for (std::size_t size = 0; size < file.bytes.size(); ++size) {
            const auto map = table.load({file.name, file.bytes.first(size)});
            // The extra sections have no count, so a replay that ends between two is whole.
            ASSERT_EQ(map.has_value(), size == text.find("Sbat") || size == text.find("CCLR")) << file.name << size;
            EXPECT_TRUE(map || names_file_byte_and_cause(map.error(), file)) << refusal_of(map);
        }
    }
}

TEST(StarcraftFiles, WithRandomDamageLoadOrGiveAnError) {
    const SmallTable table;
    const ByteBuffer scenario = small_scenario();
    std::vector<File> files = containers_of(scenario);
    files.push_back({"map.chk", scenario});
    const auto damaged = [](Bytes whole) {
        ByteBuffer bytes(whole.begin(), whole.end());
        for (int left = *rc::gen::inRange(1, 8); left > 0; --left) {
            const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
            bytes[at] = *rc::gen::resize(100, rc::gen::inRange(0, 256));
        }
        return bytes;
    };
    check_property(
        [&] {
            // Packed after the damage too, since a checksum would stop it before the commands and colours are read.
            const ReplayBuilder inside{.version = ReplayVersion::v1_21,
                                       .commands = damaged(MapBytes().u32(1).u8(40).zeros_to(45)),
                                       .custom_colors = damaged(ByteBuffer(192))};
            std::vector<File> cases{inside.file()};
            for (const File& file : files) { cases.push_back(File::holding(file.name, damaged(file.bytes))); }
            for (const File& file : cases) {
                const auto map = table.load(file);
                const bool sound = map ? !map->terrain.cells.empty() : names_file_byte_and_cause(map.error(), file);
                RC_ASSERT(sound);
            }
        },
        500);
}

} // namespace craterline::test

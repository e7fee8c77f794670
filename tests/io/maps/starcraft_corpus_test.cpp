#include <cstdio>
#include <sstream>

#include <nlohmann/json.hpp>

#include "base/math/hash.hpp"
#include "base/platform/os.hpp"
#include "formats/starcraft/chk.hpp"
#include "formats/starcraft/code_page.hpp"
#include "formats/starcraft/mpq.hpp"
#include "io/maps/map_facts.hpp"
#include "io/maps/tile_kinds.hpp"
#include "io/replay/replay_facts.hpp"
#include "support/chk_builder.hpp"
#include "support/digest.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using Json = nlohmann::json;

// The entries of expected.json whose path starts with `prefix`.
std::map<std::string, Json> expected_of(std::string_view prefix) {
    std::map<std::string, Json> files = Json::parse(as_text(corpus_file("starcraft/expected.json").bytes)).at("files");
    std::erase_if(files, [&](const auto& entry) { return !entry.first.starts_with(prefix); });
    return files;
}

std::string output_of(const std::string& command) {
    std::FILE* pipe = ::popen(command.c_str(), "r");
    if (!pipe) { throw std::runtime_error("cannot run " + command); }
    std::string output;
    for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) { output += static_cast<char>(c); }
    EXPECT_EQ(::pclose(pipe), 0) << command;
    return output;
}

void expect_keys(const Json& actual, const Json& expected) {
    for (const auto& [key, value] : actual.items()) { EXPECT_EQ(value, expected.at(key)) << key; }
}

void expect_map(const StarcraftMap& map, const File& scenario, const Json& expected) {
    const Chk chk = must(parse_chk(scenario));
    const MapFacts facts = facts_of(map);
    MapBytes tiles;
    for (const std::uint16_t id : map.terrain.tile_ids.values()) { tiles.u16(id); }
    Json starts = Json::array();
    for (const auto& [owner, at] : facts.start_locations) {
        if (starts.size() < 16) { starts.push_back({owner, at.x, at.y}); }
    }
    expect_keys({{"chk_size", scenario.bytes.size()},
                 {"chk_sha256", sha256(scenario.bytes)},
                 {"version", chk.version},
                 {"width", facts.width},
                 {"height", facts.height},
                 {"tileset", facts.tileset},
                 {"tiles_sha256", sha256(tiles)},
                 {"unit_records", chk.units.size()},
                 {"thg2_records", chk.sprites.size()},
                 {"thg2_sprites", std::ranges::count(chk.sprites, false, &ChkSprite::is_unit)},
                 {"start_locations", starts},
                 {"mineral_fields", facts.mineral_fields},
                 {"geysers", facts.geysers},
                 {"name_hex", hex(bytes_of(chk.stored_name))},
                 {"name", decode_starcraft_text(chk.stored_name)},
                 {"walkable_cells", facts.walkable_cells}},
                expected);
    EXPECT_EQ(facts.name, without_color_codes(expected.at("name")));
    for (std::size_t player = 0; player < 8; ++player) {
        EXPECT_EQ(chk.colors[player],
                  expected.contains("colr") ? starcraft_color(expected["colr"][player]) : std::nullopt);
    }
}

void expect_replay(const Replay& replay, const Json& expected) {
    const ReplayFacts facts = facts_of(replay);
    Json players = Json::array();
    Json commands_by_id = Json::object();
    for (std::size_t i = 0; i < replay.players.size(); ++i) {
        const ReplayPlayer& player = replay.players[i];
        players.push_back({{"slot", player.slot},
                           {"id", player.id},
                           {"type", player.computer ? 1 : 2},
                           {"race", player.race},
                           {"team", player.team},
                           {"name_hex", hex(bytes_of(facts.players.at(i).name))}});
        if (facts.players[i].commands > 0) { commands_by_id[std::to_string(player.id)] = facts.players[i].commands; }
    }
    expect_keys({{"magic", replay.version == ReplayVersion::v1_21 ? "seRS" : "reRS"},
                 {"frames", replay.header_frames},
                 {"seed", replay.seed},
                 {"header_size", {replay.header_map_size.width, replay.header_map_size.height}},
                 {"header_tileset", replay.header_tileset},
                 {"speed", replay.speed},
                 {"game_type", replay.game_type},
                 {"players", players},
                 {"command_bytes", replay.command_stream.bytes.size()},
                 {"commands", facts.commands},
                 {"commands_by_player_id", commands_by_id},
                 {"last_command_frame", facts.last_command_frame},
                 {"extra_sections", replay.extra_sections}},
                expected);
    EXPECT_EQ(facts.frames, expected.at(expected.at("frames") > 1'000'000'000 ? "last_command_frame" : "frames"));
}

// As the game sums up a tile: walkable 0 (no), 1 (in part) or 2 (wholly), and the level of at least 12 cells.
std::pair<int, int> summary_of(const Terrain& terrain, TilePoint tile) {
    int walkable = 0;
    std::array<int, 3> levels{};
    for_each_point(Rect<Cells>::at(cell_at(corner_of(tile)), {4, 4}), [&](CellPoint at) {
        walkable += terrain.cells[at].walkable ? 1 : 0;
        ++levels.at(terrain.cells[at].level);
    });
    const int lower_level = levels[1] + levels[2] >= 12 ? 1 : 0;
    return {walkable == 16 ? 2 : std::min(walkable, 1), levels[2] >= 12 ? 2 : lower_level};
}

} // namespace

TEST(StarcraftCorpus, EveryMapGivesItsExpectedValues) {
    SKIP_WITHOUT_CORPUS();
    auto maps = expected_of("maps/");
    maps.merge(expected_of("chk/"));
    EXPECT_GE(maps.size(), 26U);
    for (const auto& [path, expected] : maps) {
        SCOPED_TRACE(path);
        const File real = corpus_file("starcraft/" + path);
        const File scenario = path.starts_with("chk/") ? real : must(read_mpq_member(real, "staredit\\scenario.chk"));
        expect_map(must(load_starcraft_map({"no extension", real.bytes}, built_in_data())), scenario, expected);
    }
}

TEST(StarcraftCorpus, EveryReplayGivesItsExpectedValues) {
    SKIP_WITHOUT_CORPUS();
    const auto replays = expected_of("replays/");
    EXPECT_GE(replays.size(), 8U);
    for (const auto& [path, expected] : replays) {
        SCOPED_TRACE(path);
        const auto map = load_starcraft_map({"no extension", corpus_file("starcraft/" + path).bytes}, built_in_data());
        ASSERT_EQ(map.has_value(), !expected.contains("error")) << refusal_of(map);
        if (!map) {
            EXPECT_EQ(map.error().cause, expected.at("error").get<std::string>());
            continue;
        }
        expect_replay(map->replay.value(), expected);
        expect_map(*map, map->replay->map, expected.at("map"));
    }
}

TEST(StarcraftCorpus, NoArtOrTableIsTakenForAMap) {
    SKIP_WITHOUT_CORPUS();
    for (const char* folder : {"starcraft/art-formats", "starcraft/tables", "sage"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_path(folder))) {
            if (entry.is_regular_file()) {
                EXPECT_FALSE(recognise_starcraft_file(must(os::read_file(entry)))) << entry;
            }
        }
    }
}

TEST(StarcraftCorpus, TheTableOfKindsHoldsTheFlagsOfEveryTileOfTheRealTilesets) {
    SKIP_WITHOUT_CORPUS();
    const auto expected = expected_of("tables/TileSet/");
    const File table = must(built_in_data().read(tile_kinds_path));
    for (const std::string_view tileset : std::span(mood_names).subspan(1)) {
        const std::string stem = "tables/TileSet/" + std::string(tileset);
        const Cv5 cv5 = must(parse_cv5(corpus_file("starcraft/" + stem + ".cv5")));
        expect_keys({{"groups", cv5.groups.size()}, {"creep_megatiles", cv5.creep_megatiles()}},
                    expected.at(stem + ".cv5"));
        const File vf4 = corpus_file("starcraft/" + stem + ".vf4");
        const TileKinds kinds = must(parse_tile_kinds(table, tileset));
        for (std::size_t id = 0; id < cv5.groups.size() * tile_variants; ++id) {
            const std::uint8_t* flags = &vf4.bytes[cv5.megatile_of(id) * 32];
            const auto mask = [&](int flag) {
                int bits = 0;
                for (int cell = 0; cell < 16; ++cell) { bits |= (flags[cell * 2] >> flag & 1) << cell; }
                return bits;
            };
            const CellMasks& masks = kinds.masks(id);
            ASSERT_TRUE(masks.walkable == mask(0) && masks.middle == mask(1) && masks.high == mask(2) &&
                        masks.blocks_sight == mask(3) && masks.ramp == mask(4))
                << tileset << " tile " << id;
            ASSERT_EQ(kinds.group(id).creep, (cv5.groups[group_of(id)].flags & 0x40) != 0) << tileset << " tile " << id;
        }
    }
}

TEST(StarcraftCorpus, TheTableOfKindsIsWhatItsScriptDerives) {
    SKIP_WITHOUT_CORPUS();
    const std::string derived = output_of("python3 '" + (source_folder() / "tools/derive_terrain_kinds.py").string() +
                                          "' '" + corpus_path("starcraft/terrain-kinds.json").string() + "'");
    EXPECT_TRUE(derived == as_text(must(built_in_data().read(tile_kinds_path)).bytes));
}

TEST(StarcraftCorpus, WalkabilityAndHeightAreThoseOfASimulatedGame) {
    SKIP_WITHOUT_CORPUS();
    for (const std::string folder : {"traces/broodwar/", "traces/broodwar/terran-zerg/"}) {
        const Terrain terrain = must(load_starcraft_map(corpus_file(folder + "scenario.chk"), built_in_data())).terrain;
        std::istringstream rows(output_of("xz -dc '" + corpus_path(folder + "tiles.csv.xz").string() + "'"));
        rows.ignore(100, '\n');
        const auto [width, height] = terrain.tiles();
        std::size_t count = 0;
        TilePoint tile;
        std::pair<int, int> game;
        for (char comma = 0; rows >> tile.x >> comma >> tile.y >> comma >> game.first >> comma >> game.second;
             ++count) {
            std::pair<int, int> ours = summary_of(terrain, tile);
            // The game closes the ground that its console covers, whatever the tiles say.
            if (tile.y == height - 1 || (tile.y == height - 2 && (tile.x < 5 || tile.x >= width - 5))) {
                ours.first = 0;
            }
            ASSERT_EQ(ours, game) << folder << " " << tile.x << ", " << tile.y;
        }
        EXPECT_EQ(count, terrain.tiles().area());
    }
}

TEST(StarcraftCorpus, CutOffOrDamagedFilesLoadOrGiveAnErrorWithFileAndByte) {
    SKIP_WITHOUT_CORPUS();
    for (const char* path : {"maps/benzene.scx", "maps/deflate.scx", "maps/protected-4.scx", "maps/smallest.scm",
                             "chk/cp949.chk", "replays/legacy-short.rep", "replays/remastered-short.rep"}) {
        const File file = corpus_file(std::string("starcraft/") + path);
        for (int round = 0; round < 24; ++round) {
            ByteBuffer damaged(file.bytes.begin(), file.bytes.end());
            for (int i = 0; i < 4; ++i) {
                damaged[hash_position(round, i) % damaged.size()] = hash_position(round, i, 1);
            }
            for (const Bytes bytes : {Bytes(damaged), file.bytes.first(file.bytes.size() * round / 24)}) {
                const auto map = load_starcraft_map({path, bytes}, built_in_data());
                EXPECT_TRUE(map || (map.error().file.starts_with(path) && map.error().place == Error::Place::byte))
                    << refusal_of(map);
            }
        }
    }
}

} // namespace craterline::test

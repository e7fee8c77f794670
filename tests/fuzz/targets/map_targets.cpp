// Maps, replays and StarCraft's tables.
#include "art/sources/starcraft/install.hpp"
#include "base/platform/os.hpp"
#include "formats/starcraft/art/cv5.hpp"
#include "formats/starcraft/mpq.hpp"
#include "formats/starcraft/pkware.hpp"
#include "fuzz/targets/target.hpp"
#include "io/maps/map_input.hpp"
#include "io/maps/tile_kinds.hpp"
#include "scenes/generated_install.hpp"
#include "support/mpq_builder.hpp"
#include "support/places.hpp"
#include "support/replay_builder.hpp"
#include "support/results.hpp"

namespace craterline::fuzz {
namespace {

using namespace starcraft;
using namespace test;

ByteBuffer small_chk() {
    return ChkBuilder({4, 4})
        .name("\x03\xC7\xD1 map")
        .unit(5, 0, {40, 40}, 50, 1)
        .unit(214, 1, {64, 64})
        .sprite(3, 0, {9, 9})
        .bytes();
}

template <class Map>
bool draw_map(const Result<Map>& map) {
    const Result<Input> input = map ? input_of("map", *map, built_in()) : fail(map.error());
    if (!taken(input) || !taken(input->playback->play_to_end())) { return false; }
    draw(input->playback->frame());
    return true;
}

Seeds mpq_seeds() {
    return {MpqBuilder{small_chk()}.bytes(), MpqBuilder{.scenario = small_chk(), .method = 2, .protect = true}.bytes(),
            MpqBuilder{small_chk(), 0}.bytes(), MpqBuilder{small_chk(), MpqBuilder::imploded}.bytes()};
}

bool read_pkware(const File& file) {
    ByteBuffer into(2048);
    return taken(unpack_pkware(file, 0, into));
}

// Two frames: a selection and a chat line; a stop.
ByteBuffer commands() {
    MapBytes first;
    first.u8(0).u8(0x09).u8(1).u16(77).u8(0).u8(0x5C).u8(0).text("gl hf").zeros_to(88);
    return MapBytes().u32(3).u8(first.size()).raw(first).u32(9).u8(3).u8(0).u8(0x1A).u8(0);
}

Seeds replay_seeds() {
    Seeds seeds;
    for (const ReplayVersion version : {ReplayVersion::classic, ReplayVersion::v1_18, ReplayVersion::v1_21}) {
        seeds.push_back(ReplayBuilder{small_chk(), version, 1000, commands()}.bytes());
    }
    return seeds;
}

Seeds tiled_seeds() {
    Seeds seeds = fixtures({"examples/tiled/meadow.tmx"});
    seeds.push_back(buffer_of(R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" margin="0" spacing="0" columns="2" tilecount="2">
<tileoffset x="1" y="2"/><image source="meadow.png" trans="ff00ff"/>
<tile id="1"><properties><property name="terrain" value="sand"/><property name="level" value="1"/></properties>
<animation><frame tileid="0" duration="9"/></animation></tile></tileset>
<group offsetx="3" opacity="0.5" tintcolor="#80ff00"><layer width="2" height="2">
<data encoding="csv">1,2,2147483649,536870914</data></layer></group>
<imagelayer offsety="-4" repeatx="1"><image source="meadow.png"/></imagelayer>
<objectgroup><object class="start" x="4" y="4" width="8" height="8" rotation="90"/>
<object gid="2" x="8" y="24" width="16" height="16"/></objectgroup></map>)"));
    seeds.push_back(buffer_of(R"({"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16,
"tileheight": 16, "tilesets": [{"firstgid": 1, "source": "meadow.tsx"}], "layers": [
{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2], "properties": [{"name": "level", "value": 1}]},
{"type": "tilelayer", "width": 2, "height": 1, "encoding": "base64", "data": "AQAAAAIAAAA="},
{"type": "objectgroup", "objects": [{"type": "vent", "x": 3, "y": 4, "point": true}]}]})"));
    return seeds;
}

bool read_tiled(const File& file) {
    return draw_map(load_tiled_map(file, built_in(), source_folder() / "examples/tiled"));
}

const ScratchFolder& install() {
    static const ScratchFolder folder;
    if (std::filesystem::is_empty(folder.path())) {
        scenes::GeneratedTables tables;
        tables.script(0, {{0, {0x09, 1, 0, 0, 0, 0x00, 17, 0, 0x06, 1, 3, 0x07, 0, 0}}, {1, {0x0F, 1, 0, 2, 3, 0x16}}});
        tables.script(1, {{0, {0x1D, 0x05, 1, 0x07, 0, 0}}});
        tables.write_to(folder.path());
        for (const std::string image : {"000", "001"}) {
            folder.write("anim/main_" + image + ".anim", scenes::generate_anim({.frames = 34}));
        }
    }
    return folder;
}

Seeds installed(std::initializer_list<std::string> paths) {
    Seeds seeds;
    for (const std::string& path : paths) {
        seeds.push_back(buffer_of(as_text(must(os::read_file(install().path() / path)).bytes)));
    }
    return seeds;
}

Seeds table_seeds() {
    Seeds seeds = installed({"ARR/Units.dat", "ARR/flingy.dat", "ARR/sprites.DAT", "ARR/images.dat"});
    seeds.push_back(MapBytes().u16(1).u16(4).text("a.grp").u8(0));
    seeds.push_back(MapBytes().u32(1).u32(1).u32(12).u8(3).u8(250));
    seeds.emplace_back(52);
    seeds.emplace_back(color_table_bytes);
    seeds.emplace_back(8 * image_count);
    return seeds;
}

// Their sizes tell most of them apart, so each is given every input.
bool read_table(const File& file) {
    const Result<AttachPoints> points = parse_attach_points(file);
    if (points) { points->at(points->frames.size() - 1, points->per_frame - 1); }
    const Result<Cv5> groups = parse_cv5(file);
    if (groups) { groups->creep_megatiles(); }
    const std::array outcomes{taken(parse_units_dat(file)),
                              taken(parse_flingy_dat(file)),
                              taken(parse_sprites_dat(file)),
                              taken(parse_images_dat(file)),
                              taken(parse_tbl(file)),
                              taken(parse_images_rel(file)),
                              taken(parse_wpe(file)),
                              taken(points),
                              taken(groups)};
    return std::ranges::count(outcomes, true) != 0;
}

bool read_iscript(const File& file) {
    install().write("Scripts/iScript.bin", file.bytes);
    FileTree data = built_in();
    must(data.add_folder(install().path()));
    Install art(data, require_clear);
    if (!art.tables().can_pose()) { return false; }
    for (const Animation animation :
         {Animation::init, Animation::death, Animation::ground_attack, Animation::walking}) {
        art.keyframes({.animation = animation, .direction = 21, .attack_period = 9}).at(1000.5);
    }
    return true;
}

} // namespace

std::vector<Target> map_targets() {
    return {{"chk", [] { return Seeds{small_chk()}; },
             [](const File& file) { return draw_map(load_starcraft_map({"a.chk", file.bytes}, built_in())); }},
            {"mpq", mpq_seeds, [](const File& file) { return taken(read_mpq_member(file, "staredit\\scenario.chk")); }},
            {"pkware", [] { return Seeds{pkware_packed(small_chk())}; }, read_pkware},
            {"replay", replay_seeds, [](const File& file) { return taken(parse_replay(file)); }},
            {"replay_commands", [] { return Seeds{commands()}; },
             [](const File& file) { return taken(parse_replay_commands(file)); }},
            {"tile_kinds", [] { return fixtures({"data/starcraft/terrain-kinds.txt"}); },
             [](const File& file) { return taken(parse_tile_kinds(file, "badlands")); }},
            {"tiled", tiled_seeds, read_tiled},
            {"table", table_seeds, read_table},
            {"iscript", [] { return installed({"Scripts/iScript.bin"}); }, read_iscript}};
}

} // namespace craterline::fuzz

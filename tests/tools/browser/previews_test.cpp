#include "desk.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "support/layout_text.hpp"
#include "support/replay_builder.hpp"
#include "tools/browser/canvas_paint.hpp"
#include "tools/browser/contact_sheet.hpp"

namespace craterline::browse {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Previews = Desk;

constexpr Pixel red = opaque(0xFF0000), blue = opaque(0x0000FF);

TEST_F(Previews, ATextureZoomsAboutThePointerAndShowsItsAlpha) {
    Image texture({200, 200}, blue);
    texture.at(150, 120) = rgba(255, 0, 0, 128);
    folder.write("a.png", encode_png(texture.view(), PngChannels::rgba));
    open("a.png");
    choose("Backdrop", "Black");
    choose("Zoom", "200%");
    const ScreenPoint there{212 + 2 * 50 + 1, 162 + 2 * 20 + 1};
    preview().handle({.kind = InputEvent::Kind::wheel, .at = there, .steps = 3});
    EXPECT_EQ(preview().control("Zoom")->chosen(), "800%");
    EXPECT_EQ(preview().status(), "150, 120: #ff0000, alpha 128");
    EXPECT_EQ(drawn().at(there.x, there.y), rgba(128, 0, 0));
    EXPECT_EQ(exported_picture("Picture"), texture);
    choose("Channels", "Alpha");
    EXPECT_EQ(drawn().at(there.x, there.y), rgba(128, 128, 128));
}

TEST_F(Previews, AnAnimPlaysItsModelsClipsInEveryDirection) {
    std::vector<NewAnimFrame> frames(7, {{4, 8}, Image({8, 8}, white), Image({8, 8}, red)});
    folder.write("bug.anim", must(write_anim(frames, {32, 32})));
    folder.write("bug.toml", R"(footprint = [8, 8]
        clips.idle = { layers = [{ image = "bug.anim" }] }
        clips.move = { steps = 2, ticks_per_step = 10, layers = [{ image = "bug.anim", first = 1, directions = 3 }] })");
    open("bug.anim");
    choose("Clip", "move");
    preview().set(*preview().control("Direction"), 1);
    EXPECT_THAT(preview().status(), StartsWith("Frame 2: 8 × 8 at 4, 8."));
    choose("Player", "Blue");
    EXPECT_EQ(exported_picture("Frame"), Image({8, 8}, opaque(0x0C48CC)));
    // At 400% its middle is 32 pixels from the anchor: to the left, and to the right once it faces west.
    EXPECT_EQ(drawn().at(212 - 32, 162), opaque(0x0C48CC));
    preview().set(*preview().control("Direction"), 3);
    EXPECT_EQ(drawn().at(212 + 32, 162), opaque(0x0C48CC));
    EXPECT_NE(drawn().at(212 - 32, 162), opaque(0x0C48CC));

    press(0, Key::space);
    preview().pass(0.5);
    EXPECT_THAT(preview().status(), StartsWith("Frame 5, mirrored"));
    press(',');
    preview().pass(0.5);
    EXPECT_THAT(preview().status(), StartsWith("Frame 2, mirrored"));
    choose("Layer", "diffuse");
    EXPECT_EQ(exported_picture("Frame"), Image({8, 8}, white));
}

TEST_F(Previews, AnEffectLiesOnTheGroundAsItsModeSays) {
    const std::vector<NewAnimFrame> frames(3, {{12, 12}, Image({8, 8}, opaque(0x000080))});
    folder.write("glow.anim", must(write_anim(frames, {32, 32})));
    const auto middle_in = [&](std::string_view mode) {
        folder.write("glow.toml", fmt::format("footprint = [8, 8]\nclips.idle = {{ steps = 3, layers = [{{ image = "
                                              "\"glow.anim\", mode = \"{}\" }}] }}",
                                              mode));
        EXPECT_EQ(open("glow.anim").control("Ground")->chosen(), "Dirt");
        return drawn().at(212, 162);
    };
    EXPECT_EQ(red_of(middle_in("normal")), 0U);
    const Pixel dirt = drawn().at(212 - 60, 162);
    EXPECT_GT(red_of(dirt), blue_of(dirt) + 20);
    const Pixel lit = middle_in("additive");
    EXPECT_GT(red_of(lit), 40U);
    EXPECT_GT(blue_of(lit), 128U);
    choose("Ground", "Grass");
    EXPECT_GT(green_of(drawn().at(212 - 60, 162)), red_of(drawn().at(212 - 60, 162)));

    // Its smoke, in a file with another box, shows under that light.
    folder.write("glow_smoke.anim",
                 must(write_anim(std::vector<NewAnimFrame>{{{28, 28}, Image({8, 8}, red)}}, {64, 64})));
    folder.write("glow.toml", R"(footprint = [8, 8]
        clips.idle = { layers = [{ image = "glow.anim", mode = "additive" }, { image = "glow_smoke.anim" }] })");
    open("glow_smoke.anim");
    EXPECT_EQ(red_of(drawn().at(212, 162)), 255U);
    EXPECT_NEAR(blue_of(drawn().at(212, 162)), 128, 8);
}

TEST_F(Previews, AFolderShowsThumbnailsAndOpensThem) {
    folder.write("in/a.png", encode_png(Image({40, 40}, red).view(), PngChannels::rgba));
    folder.write("in/b.png", "broken");
    folder.write("in/c.wnd", layout_of(window("USER", "Root", {0, 0, 90, 90},
                                              draw_data("ENABLED", {{0, {.color = "0 0 255 255"}}}))));
    open("in");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (drawn().at(300, 60) != blue && std::chrono::steady_clock::now() < deadline) { preview().pass(0.1); }
    EXPECT_EQ(std::pair(drawn().at(60, 60), drawn().at(300, 60)), std::pair(red, blue));
    EXPECT_EQ(drawn().at(180, 60), color_of(FileKind::texture));
    click({300, 60});
    press(0, Key::enter);
    EXPECT_EQ(preview().wanted_entry, "in/c.wnd");
}

TEST_F(Previews, ASheetOpensTheFrameThatIsChosen) {
    folder.write("icons.dds.grp",
                 write_dds_grp(std::array{Image({32, 32}, red), Image({32, 32}, blue)}, DxtFormat::dxt1));
    open("icons.dds.grp");
    EXPECT_EQ(std::pair(drawn().at(38, 38), drawn().at(108, 38)), std::pair(red, blue));
    click({108, 38});
    press(0, Key::enter);
    EXPECT_EQ(drawn().at(212, 162), blue);
    must(export_to("Folder of every frame", elsewhere.path() / "frames"));
    EXPECT_TRUE(std::filesystem::exists(elsewhere.path() / "frames/art.json"));
}

TEST(ContactSheet, DecodesOnlyWhatIsOnScreenAndOnlyOnce) {
    std::vector<std::size_t> decoded;
    ContactSheet sheet([&](std::size_t frame) { return decoded.push_back(frame), Image({128, 128}, red); },
                       [](const Error&) {});
    Image canvas({450, 300});
    sheet.lay_out(9000, {128, 128}, 1, canvas.size(), 1);
    sheet.scroll_to(8999);
    sheet.draw(canvas.view(), 0, Backdrop::black);
    sheet.draw(canvas.view(), 0, Backdrop::black);
    EXPECT_THAT(decoded, ElementsAre(8994, 8995, 8996, 8997, 8998, 8999));
}

TEST_F(Previews, AMapsOverlaysFollowItsCells) {
    ChkBuilder map({8, 8});
    folder.write("a.chk", map.tile({0, 0}, badlands_tile::water).tile({7, 0}, badlands_tile::high_dirt).bytes());
    open("a.chk");
    const auto strongest_at = [&](int x, int y) {
        const Pixel pixel = exported_picture("Whole map").at(x * 16 + 8, y * 16 + 8);
        const std::array channels{red_of(pixel), green_of(pixel), blue_of(pixel)};
        return "rgb"[std::ranges::max_element(channels) - channels.begin()];
    };
    choose("Overlay", "Walkability");
    EXPECT_EQ(std::pair(strongest_at(0, 0), strongest_at(4, 4)), std::pair('r', 'g'));
    choose("Overlay", "Height");
    EXPECT_EQ(std::pair(strongest_at(4, 4), strongest_at(7, 0)), std::pair('b', 'g'));
    preview().handle({.at = {212 - 128 + 16, 162 - 128 + 16}});
    EXPECT_THAT(preview().status(), testing::AllOf(StartsWith("16, 16: tile 0, 0"), HasSubstr("not walkable")));
}

TEST_F(Previews, AReplayListsPlayersBuildOrdersAndChat) {
    MapBytes commands;
    commands.u32(24).u8(4).u8(0).u8(0x1F).u16(64);
    commands.u32(1500).u8(9).u8(0).u8(0x0C).u8(31).u16(3).u16(4).u16(156);
    commands.u32(1600).u8(83).u8(0).u8(0x5C).u8(3).text("\3gg").zeros_to(commands.size() + 77);
    commands.u32(1700).u8(3).u8(0).u8(0x1F).u8(1); // cut short
    folder.write("no extension", ReplayBuilder{.commands = commands}.bytes());
    open("no extension");
    EXPECT_THAT(rows(0), ElementsAre(Row{"Ada", "protoss", "1", "1", "3", "3"},
                                     Row{"Brood (computer)", "zerg", "2", "3", "0", "0"}));
    EXPECT_THAT(rows(1), ElementsAre(Row{"0:01", "Ada", "Protoss Probe", "train"},
                                     Row{"1:03", "Ada", "Protoss Pylon", "build"}));
    EXPECT_THAT(rows(2), ElementsAre(Row{"1:07", "Brood", "gg"}));
}

TEST_F(Previews, ALayoutsSelectionIsLinkedBothWays) {
    const std::string colors =
        draw_data("ENABLED", {{0, {.color = "255 0 0 255"}}}) + draw_data("DISABLED", {{0, {.color = "0 0 255 255"}}});
    folder.write("a.wnd", layout_of(window(
                              "USER", "Root", {0, 0, 400, 300}, "",
                              window("USER", "Left", {0, 0, 100, 100}, colors) +
                                  window("USER", "Secret", {200, 0, 300, 100}, "STATUS = ENABLED+HIDDEN;" + colors))));
    open("a.wnd");
    click({60, 60});
    EXPECT_EQ(preview().tree->selected, 1);
    EXPECT_THAT(rows(), testing::Contains(Row{"NAME", "\"T.wnd:Left\"", "18"}));
    EXPECT_NE(drawn().at(260, 60), red);
    preview().select_node(2);
    EXPECT_EQ(std::pair(drawn().at(260, 60), drawn().at(211, 60)), std::pair(red, selection_color));
    choose("State", "Disabled");
    EXPECT_EQ(drawn().at(260, 60), blue);
    choose("Resolution", "800 × 600");
    EXPECT_EQ(exported_picture("Picture").at(590, 190), blue);
}

TEST_F(Previews, MappedImagesArePickedOnTheirTextureAndFollowIt) {
    const auto paint = [&](Pixel color, int side) {
        folder.write("Art/Textures/t.png", encode_png(Image({side, side}, color).view(), PngChannels::rgba));
    };
    const auto block = [](std::string_view name, std::string_view coords) {
        return fmt::format(
            "MappedImage {}\n Texture = t.png\n TextureWidth = 100\n TextureHeight = 100\n Coords = {}\nEnd\n", name,
            coords);
    };
    paint(red, 200);
    folder.write("Data/m.ini", block("All", "Left:0 Top:0 Right:100 Bottom:100") +
                                   block("Corner", "Left:90 Top:80 Right:100 Bottom:100"));
    open("Data/m.ini");
    click({212 + 90, 162 + 70});
    EXPECT_EQ(exported_picture("Selected image"), Image({20, 40}, red));
    browser().poll();
    paint(blue, 100);
    browser().poll();
    EXPECT_EQ(exported_picture("Selected image"), Image({10, 20}, blue));
}

TEST_F(Previews, ARecordingPlaysFromInsideAnArchive) {
    const File recording = must(os::read_file(source_folder() / "tests/released/1/game.crec"));
    folder.write("game.crec", recording.bytes);
    folder.write("a.big", big_of({{"game.crec", std::string(as_text(recording.bytes))}}));
    open("game.crec");
    const Image loose = exported_picture("Picture"); // which waits for its art
    open("a.big/game.crec");
    EXPECT_EQ(exported_picture("Picture"), loose);
    preview().pass(0.25);
    EXPECT_NE(exported_picture("Picture"), loose);
}

} // namespace
} // namespace craterline::browse

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "scenes/generated_install.hpp"
#include "support/rendering.hpp"

namespace craterline::test {
namespace {

using scenes::Fields;
using scenes::position_color;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const ByteBuffer stand_still{0x05, 125, 0x07, 0, 0};
const ByteBuffer follow_main{0x05, 1, 0x1D, 0x07, 0, 0};

ByteBuffer operator+(ByteBuffer first, const ByteBuffer& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// Long enough to outlast any reel.
ByteBuffer then_rest(const ByteBuffer& code) {
    return code + ByteBuffer{0x05, 255, 0x05, 255, 0x05, 255, 0x05, 255, 0x16};
}

// Unit 130 stands at 100,100. Each frame of an image is one map pixel, whose colour names the frame.
class Installed : public Rendering {
protected:
    Installed() { tables.script(130, {{0, stand_still}}); }

    // `at` is in map pixels from the image's position.
    void write_anim(int id, MapPoint at = {}, int frames = 68) const {
        folder.write(fmt::format("Anim/MAIN_{:03}.anim", id),
                     scenes::generate_anim({id, frames, 4, {32 + 4 * at.x, 32 + 4 * at.y}}));
    }

    static Pixel frame_color(int image, int frame) { return position_color(frame % 17, frame / 17, image); }

    // The first name is 1.
    void write_names(const std::vector<std::string>& names) const {
        Fields file;
        file.put(0, 2, {std::ssize(names)}).put(2 * names.size(), 2, {0});
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::size_t at = file.bytes.size();
            file.put(2 + 2 * i, 2, {static_cast<std::int64_t>(at)}).text(at, names[i]).put(file.bytes.size(), 1, {0});
        }
        folder.write("arr/images.tbl", file.bytes);
    }

    UnitReport unit(float heading = 0, Action action = Action::idle) const {
        UnitReport report = game->unit(4, "starcraft:130", 1, {100, 100});
        report.heading = heading;
        report.action = action;
        return report;
    }

    Image picture(double later = 0, const std::vector<UnitId>& selected = {}) {
        if (!std::exchange(written_, true)) { tables.write_to(folder.path()); }
        return draw(game->seen({}, later), corner_view(), selected);
    }

    Image picture_of(const UnitReport& report, double later = 0, const std::vector<UnitId>& selected = {}) {
        game->report(0, {report});
        return picture(later, selected);
    }

    std::vector<std::string> faults() const {
        std::vector<std::string> others = warnings;
        std::erase_if(others, [](const std::string& text) { return text.starts_with("--data: "); });
        return others;
    }

    scenes::GeneratedTables tables;
    std::optional<TestGame> game{std::in_place};

private:
    bool written_ = false;
};

// One frame of 2x1 pixels at 3,1 in a box of 9x9: palette index 40, then the player's brightest shade.
ByteBuffer small_grp() {
    return Fields()
        .put(0, 2, {1, 9, 9})
        .put(6, 1, {3, 1, 2, 1})
        .put(10, 4, {14})
        .put(14, 2, {2})
        .put(16, 1, {2, 40, 8})
        .bytes;
}

} // namespace

TEST_F(Installed, UnitsWalkThroughTheirScriptsFramesInEveryDirection) {
    write_anim(130, {3, -2});
    tables.script(
        130, {{0, stand_still}, {11, {0x00, 17, 0, 0x05, 1, 0x00, 34, 0, 0x05, 2, 0x00, 51, 0, 0x05, 3, 0x07, 0, 0}}});
    for (int heading = 0; heading < 256; heading += 5) {
        const int d = (heading + 4) / 8;
        // The game runs an image once more in the tick that starts its animation.
        const int base = std::array{17, 34, 34, 51, 51, 51}[(heading + 1) % 6];
        const Image drawn = picture_of(unit(static_cast<float>(heading) * 360 / 256, Action::move), heading);
        EXPECT_EQ(drawn.at(d <= 16 ? 103 : 96, 98), frame_color(130, base + (d <= 16 ? d : 32 - d))) << heading;
    }
    EXPECT_EQ(picture_of(unit(90)).at(103, 98), frame_color(130, 8));
    EXPECT_EQ(renderer().pick(game->seen(), corner_view(), {103, 98}), 4);
    EXPECT_THAT(faults(), ElementsAre());
}

TEST_F(Installed, ScriptsAddShadowsAndOverlaysThatEnd) {
    for (const int id : {130, 131, 132}) { write_anim(id); }
    tables.images.put(7992 + 131, 1, {10}).put(6993 + 131, 1, {0});
    tables.script(130, {{0, then_rest({0x09, 131, 0, 5, 7})}, {2, then_rest({0x08, 132, 0, 0, 0})}});
    tables.script(131, {{0, follow_main}});
    tables.script(132, {{0, {0x00, 34, 0, 0x05, 4, 0x16}}});
    const Pixel ground = picture().at(105, 107);
    EXPECT_TRUE(near_color(picture_of(unit()).at(105, 107), opaque(scale(ground, 127)), 1));

    UnitReport firing = unit(45, Action::attack);
    firing.id = 8;
    EXPECT_EQ(picture_of(firing, 2).at(100, 100), frame_color(132, 38));
    EXPECT_EQ(picture(3).at(100, 100), frame_color(130, 4));

    UnitReport hidden = unit();
    hidden.cloaked = true;
    EXPECT_EQ(picture_of(hidden).at(105, 107), ground) << "its shadow does not show when it is cloaked";
}

TEST_F(Installed, TurretsSitAtTheirBasesPointAndAimByThemselves) {
    write_anim(130);
    write_anim(140);
    tables.units.put(228 + 2 * 130, 2, {140});
    tables.images.put(25974 + 4 * 130, 4, {1});
    tables.script(140, {{0, stand_still}});
    write_names({"terran\\Tank.lol"});
    Fields points;
    points.put(0, 4, {17, 1});
    for (int frame = 0; frame < 17; ++frame) {
        points.put(8 + 4 * frame, 4, {76 + 2 * frame}).put(76 + 2 * frame, 1, {frame, -9});
    }
    folder.write("unit/TERRAN/tank.lol", points.bytes);

    UnitReport tank = unit(90);
    tank.turret_heading = 180;
    EXPECT_EQ(picture_of(tank).at(108, 91), frame_color(140, 16));
    tank.heading = 315;
    EXPECT_EQ(picture_of(tank).at(96, 91), frame_color(140, 16));

    UnitReport beside = tank;
    beside.id = 5;
    beside.at.x += 20;
    game->report(0, {tank, beside});
    const Eye eye{.at = tank.at + MapPosition{10, 150}, .lift = 30, .size = {400, 250}};
    EXPECT_THAT(renderer().units_in(game->seen(), eye, ScreenRect::of(eye.size)), testing::UnorderedElementsAre(4, 5));
}

TEST_F(Installed, TheMaskTakesThePlayersColourAndTheLayerForRealTimeLightingIsLeftOut) {
    folder.write("anim/main_130.anim", scenes::generate_anim({.blue = 16, .offset = {32, 32}, .teamcolor = 0xFFFF}));
    folder.write("anim/main_131.anim", scenes::generate_anim({.blue = 16, .offset = {32, 32}, .emissive = 0x07E0}));
    tables.script(131, {{0, stand_still}});
    const Pixel plain = position_color(8, 0, 16);
    UnitReport report = unit(90);
    EXPECT_TRUE(near_color(picture_of(report).at(100, 100), plain & blue, 1));
    report.type = game->type("starcraft:131");
    EXPECT_EQ(picture_of(report).at(100, 100), plain);
}

TEST_F(Installed, ReferencesTakeAnotherImagesArtAndEmptyBoxesTheClassicSize) {
    Fields relations{ByteBuffer(7992)};
    folder.write("SD/images.rel", relations.put(std::size_t{8} * 130, 4, {0x200, 588}).bytes);
    folder.write("HD2/anim/main_588.anim",
                 scenes::generate_anim({.blue = 5, .side = 8, .offset = {40, 8}, .box = {}, .scale = 2}));
    // The classic box of image 588 is 128x96.
    EXPECT_EQ(area_of(picture_of(unit()), position_color(0, 0, 5)),
              ScreenRect::at({100 + 10 - 64, 100 + 2 - 48}, {2, 2}));
}

TEST_F(Installed, ADamagedImageGivesWayToSdArtWithItsMaskAndReference) {
    folder.write("anim/main_130.anim", "ANIM");
    constexpr std::int64_t entry = 0x14C + 4 * 999;
    constexpr std::int64_t reference = entry + 36;
    constexpr std::int64_t frames = reference + 12;
    constexpr std::int64_t art = frames + 16;
    Fields sd;
    sd.text(0, "ANIM").put(4, 1, {1, 1}).put(8, 2, {2, 999}).text(12, "diffuse").text(44, "teamcolor");
    for (int id = 0; id < 999; ++id) { sd.put(0x14C + 4 * id, 4, {id == 239 ? entry : reference}); }
    sd.put(entry, 2, {1, 0xFFFF, 0, 0}).put(entry + 8, 4, {frames, art, 136}).put(entry + 20, 2, {4, 4});
    sd.put(entry + 24, 4, {art + 136, 20}).put(entry + 32, 2, {4, 4}).put(reference, 2, {0, 239});
    sd.put(frames, 2, {1, 2, 30, 35, 2, 1}).flat_texture(art, {4, 4}, 0xFFFF);
    sd.text(art + 136, "BMP ").put(art + 140 + 2 * 4 + 2, 1, {255}).put(art + 155, 1, {0});
    folder.write("sd/mainsd.anim", sd.bytes);

    const Image drawn = picture_of(unit()); // image 239's classic box is 64x64
    EXPECT_EQ(drawn.at(98, 103), white);
    EXPECT_EQ(drawn.at(99, 103), blue);
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("main_130.anim: byte 4: the scale needs")));
}

TEST_F(Installed, ClassicArtTakesTheMapsPalette) {
    tables.images.put(std::size_t{4} * 130, 4, {1});
    write_names({"zerg\\Bug.grp"});
    folder.write("UNIT/zerg/bug.GRP", small_grp());
    folder.write("tileset/badlands.wpe", Fields{ByteBuffer(1024)}.put(160, 1, {1, 2, 3}).bytes);
    folder.write("tileset/Ice.wpe", Fields{ByteBuffer(1024)}.put(160, 1, {4, 5, 6}).bytes);
    const Image drawn = picture_of(unit());
    EXPECT_EQ(drawn.at(99, 97), opaque(0x010203));
    EXPECT_EQ(drawn.at(100, 97), blue);

    Terrain ice = flat_terrain();
    ice.mood = Mood::ice;
    game.emplace(ice);
    EXPECT_EQ(picture_of(unit()).at(99, 97), opaque(0x040506));
    game.emplace(flat_terrain());
    EXPECT_EQ(picture_of(unit()).at(99, 97), opaque(0x010203)) << "the map before it leaves no trace";
}

TEST_F(Installed, SelectedUnitsHaveTheGamesCircleAndBar) {
    write_anim(130);
    folder.write("anim/main_563.anim", scenes::generate_anim({.side = 40, .offset = {12, 12}}));
    tables.sprites.put(1034, 1, {27}).put(2455, 1, {2}).put(2842, 1, {6});
    UnitReport hurt = unit();
    hurt.health = 0.75F;
    const Image drawn = picture_of(hurt, 0, {4});
    EXPECT_EQ(area_of(drawn, opaque(0x40F040)), ScreenRect::at({95, 101}, {10, 10}));
    // 27 less 26 mod 3 is 25 wide, which is 8 boxes, and the middle is at 100 + 6 + 10 / 2 + 8.
    EXPECT_EQ(area_of(drawn, opaque(0x080A0C)), ScreenRect::at({88, 117}, {25, 5}));
    EXPECT_EQ(area_of(drawn, opaque(0x38C838)), ScreenRect::at({89, 118}, {6 * 3 - 1, 3}));
}

TEST_F(Installed, RemainsLieUnderTheLivingUntilTheirScriptEnds) {
    for (const int id : {130, 200}) { write_anim(id); }
    write_anim(131, {0, 5});
    tables.script(130, {{0, stand_still}, {1, {0x34, 0, 0x00, 20, 0, 0x05, 3, 0x11, 200, 0, 0, 0, 0x16}}});
    tables.script(131, {{0, stand_still}});
    tables.script(200, {{0, {0x05, 30, 0x16}}});
    game->report(0, {unit(270)});
    game->report({.tick = 1, .units = std::vector<UnitReport>(), .deaths = {4}, .has_all_scars = true});
    EXPECT_EQ(picture(1).at(100, 100), frame_color(130, 20)) << "the script faces it north";
    EXPECT_EQ(picture(10).at(100, 100), frame_color(200, 0));
    EXPECT_TRUE(area_of(picture(40), frame_color(200, 0)).empty());

    UnitReport north = game->unit(5, "starcraft:131", 1, {100, 95});
    north.heading = 0;
    game->report(12, {north});
    EXPECT_EQ(picture().at(100, 100), frame_color(131, 0));
}

TEST_F(Installed, BuildingsRiseThroughTheirSitesStages) {
    write_anim(130);
    write_anim(300);
    const auto show = [](std::uint8_t frame) { return then_rest({0x00, frame, 0}); };
    tables.units.put(7032 + 4 * 130, 4, {1}).put(1332 + 4 * 130, 4, {300});
    tables.script(130, {{0, show(1)}, {15, show(2)}, {16, show(3)}, {18, show(4)}, {19, show(5)}});
    tables.script(300, {{0, show(6)}, {13, show(7)}, {14, show(8)}});
    UnitReport building = unit();
    for (const auto& [progress, color] : std::map<float, Pixel>{{0.1F, frame_color(300, 6)},
                                                                {0.3F, frame_color(300, 7)},
                                                                {0.5F, frame_color(300, 8)},
                                                                {0.9F, frame_color(130, 2)},
                                                                {1.0F, frame_color(130, 3)}}) {
        building.progress = progress;
        EXPECT_EQ(picture_of(building).at(100, 100), color) << progress;
    }
    building.action = Action::build;
    EXPECT_EQ(picture_of(building).at(100, 100), frame_color(130, 5));
    building.flying = true;
    EXPECT_EQ(picture_of(building).at(100, 100), frame_color(130, 4));
}

TEST_F(Installed, MineralFieldsShrink) {
    write_anim(176);
    const auto show = [](std::uint8_t frame) { return then_rest({0x00, frame, 0}); };
    tables.script(176, {{0, show(0)}, {13, show(3)}, {14, show(2)}, {15, show(1)}});
    UnitReport field = unit();
    field.type = game->type("starcraft:176");
    for (const auto& [minerals, frame] : std::map<float, int>{{249, 3}, {251, 2}, {749, 1}, {751, 0}}) {
        field.health = minerals / 1500;
        EXPECT_EQ(picture_of(field).at(100, 100), frame_color(176, frame)) << minerals;
    }
}

TEST_F(Installed, DecorationsShowOnceWhetherOrNotTheFeedSendsThem) {
    write_anim(20);
    tables.script(20, {{0, stand_still}});
    Terrain terrain = flat_terrain();
    terrain.decorations = {{20, {60, 70}}, {20, {80, 70}}, {9999, {1, 1}}};
    game.emplace(terrain);
    EXPECT_EQ(area_of(picture(), frame_color(20, 0)), (ScreenRect{60, 70, 81, 71}));

    game->report(
        {.sprites = std::vector<RawSprite>{{.at = {80, 70}, .images = {{.id = 20, .frame = 3, .offset = {0, 2}}}}}});
    EXPECT_EQ(area_of(picture(), frame_color(20, 0)), (ScreenRect{60, 70, 61, 71}));
    EXPECT_EQ(picture().at(80, 72), frame_color(20, 3));
}

TEST_F(Installed, FirstPersonSeesTheSideThatFacesIt) {
    folder.write("anim/main_130.anim", scenes::generate_anim({.blue = 31, .offset = {32, 32}}));
    picture_of(unit(90));
    const auto facing_seen_from = [&](MapPosition at, float heading) {
        Image view({640, 640});
        must(renderer().draw(game->seen(), Eye{.at = at, .lift = 10, .heading = heading, .size = view.size()},
                             view.view()));
        const auto bluest = [](Pixel p) { return static_cast<int>(blue_of(p)) - static_cast<int>(green_of(p)); };
        return static_cast<int>(red_of(std::ranges::max(view.pixels(), {}, bluest))) / 8.25;
    };
    EXPECT_NEAR(facing_seen_from({100, 140}, 0), 8, 3);
    EXPECT_NEAR(facing_seen_from({140, 100}, 270), 16, 3);
    EXPECT_NEAR(facing_seen_from({60, 100}, 90), 0, 3);
}

TEST_F(Installed, WhatIsMissingIsSummedUpOnceAndStoodInFor) {
    write_anim(130);
    const std::vector units{unit(), game->unit(5, "starcraft:0", 0, {50, 50}),
                            game->unit(6, "starcraft:7", 0, {150, 50})};
    game->report(0, units);
    const Image mixed = picture();
    EXPECT_THAT(warnings,
                ElementsAre(AllOf(HasSubstr("8 of 8 tilesets"), HasSubstr("227 of 228 unit types (0, 1, 2, 3, 4, ...)"),
                                  HasSubstr("790 of the other images"))));
    Renderer built_in(built_in_data(), {.threads = 1}, warn());
    EXPECT_TRUE(same_pixels(part_of(mixed, {0, 0, 256, 70}),
                            part_of(draw_with(built_in, game->seen(), corner_view()), {0, 0, 256, 70})));
    EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Installed, AnExtendedTableIsRefusedByItsSize) {
    write_anim(130);
    tables.units.put(20000, 1, {0});
    EXPECT_NE(picture_of(unit()).at(100, 100), frame_color(130, 0));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("Units.dat: byte 19876: the file has 20001 bytes"),
                                      HasSubstr("what every unit needs (arr/units.dat)")));
}

TEST_F(Installed, BrokenScriptsStop) {
    const std::vector<std::pair<ByteBuffer, std::string>> cases{{{0x07, 0, 0}, ""},
                                                                {{0x99}, "0x99 is not an operation"},
                                                                {{0x08, 0xFF, 0xFF, 0, 0}, "makes image 65535"},
                                                                {{0x07, 0xFF, 0xFF}, "past the end of the file"},
                                                                {{0x08, 130, 0, 0, 0, 0x07, 0, 0}, ""}};
    write_anim(130);
    game->report(0, {unit()});
    for (const auto& [code, cause] : cases) {
        tables.script(130, {{0, code}});
        tables.write_to(folder.path());
        warnings.clear();
        Renderer fresh(data(), {.threads = 1}, warn());
        EXPECT_EQ(draw_with(fresh, game->seen(), corner_view()).at(100, 100), frame_color(130, 0));
        if (cause.empty()) { continue; } // it only never waits
        EXPECT_THAT(faults(), ElementsAre(AllOf(HasSubstr("iScript.bin: byte "), HasSubstr(cause))));
    }
}

TEST(SlowFullInstall, StaysWithinTheArtBudgetAnd150Megabytes) {
    const ScratchFolder folder;
    scenes::generate_full_install(folder.path());
    FileTree data = built_in_data();
    must(data.add_folder(folder.path()));
    const Frame frame = must(scenes::crowd_for_install(data, {256, 256}));
    constexpr std::size_t budget = 64 * limits::mebibyte;
    Renderer renderer(data, {.art_budget = budget}, [](const Error& warning) { ADD_FAILURE() << warning.message(); });
    Image picture({1280, 800});
    for (int step = 0; step < 32; ++step) {
        const Camera camera{*Zoom::from_factor(1 << step % 3), {step * 90, step * 50}, picture.size()};
        must(renderer.draw(seen_by(frame, {}, step), camera, picture.view()));
    }
    must(renderer.draw_minimap(seen_by(frame, {}, 0), {}, picture.view()));
    EXPECT_GT(renderer.cache().evictions(), 0U);

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << "peak memory: " << usage.ru_maxrss / 1024 << " MB\n";
    EXPECT_LT(usage.ru_maxrss * 1024, budget + 150'000'000);
}

} // namespace craterline::test

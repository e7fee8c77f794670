#include <cmath>
#include <thread>

#include "api_fixture.hpp"
#include "base/platform/os.hpp"
#include "formats/image/png.hpp"
#include "support/chk_builder.hpp"
#include "support/results.hpp"

namespace craterline::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST_F(Api, StructsAndAFeedsLineGiveTheSamePicture) {
    crl_unit hurt = tank(7, 380, 300, 5);
    hurt.heading = -90;
    hurt.turret_heading = 45;
    hurt.health = 0.4F;
    hurt.shields = 0.5F;
    hurt.action = CRL_ATTACK;
    crl_unit ghost = tank(2, 450, 280);
    ghost.flags = CRL_CLOAKED | CRL_FLYING;
    game.submit(3, {hurt, ghost, tank(9, 300, 300, 17)});

    crl::Game other(art, setup());
    other.submit(
        R"({"tick": 3, "units": [{"id": 2, "type": "tank", "owner": 0, "x": 450, "y": 280, "cloaked": true, "flying": true},
        {"id": 7, "type": "tank", "owner": 5, "x": 380, "y": 300, "heading": 270, "turret_heading": 45, "health": 0.4,
         "shields": 0.5, "action": "attack"}, {"id": 9, "type": "tank", "x": 300, "y": 300}]})");
    EXPECT_TRUE(same_pixels(drawn(game, view), drawn(other, view)));
    other.reset();
    EXPECT_FALSE(differing_area(drawn(game, view), drawn(other, view)).empty());
    EXPECT_THAT(other.units(), ElementsAre());
}

TEST_F(Api, EveryFormatAndStrideHoldsTheSamePixels) {
    game.submit(0, {tank(1, 400, 300)});
    view.player = 0;
    for (const int kind : {CRL_TOP, CRL_FIRST_PERSON, CRL_MINIMAP, CRL_WHOLE_MAP}) {
        view.kind = kind;
        const Image expected = drawn(game, view);
        for (const int format : {CRL_BGRA, CRL_RGBA, CRL_RGB}) {
            const std::size_t width = format == CRL_RGB ? 3 : 4;
            const std::size_t stride = 301 * width + 3;
            ByteBuffer bytes(1 + stride * 200, 0xAB);
            game.draw(view, crl::image_of(bytes.data() + 1, 301, 200, stride, format));
            Image read({301, 200});
            for_each_point(ScreenRect::of(read.size()), [&](ScreenPoint at) {
                const std::uint8_t* p = &bytes[1 + at.y * stride + at.x * width];
                read.at(at.x, at.y) =
                    format == CRL_BGRA ? rgba(p[2], p[1], p[0], p[3]) : rgba(p[0], p[1], p[2], width == 4 ? p[3] : 255);
            });
            EXPECT_TRUE(same_pixels(read, expected)) << kind << " " << format;
            for (std::size_t row = 1; row <= 200; ++row) { ASSERT_EQ(bytes[row * stride - 2], 0xAB) << "between rows"; }
        }
    }
}

TEST_F(Api, UnitsMayBePartOfTheCallersOwnStructs) {
    struct Entity {
        char tag = 0;
        crl_unit unit;
        std::array<double, 3> mine{};
    };
    std::array entities{Entity{.unit = tank(4, 100, 100)}, Entity{.unit = tank(3, 200, 150, 5)}};
    const crl_frame frame{sizeof frame, {&entities[0].unit, 2, sizeof(Entity), sizeof(crl_unit)}, {}, 0};
    ASSERT_EQ(crl_game_submit(game.get(), &frame), CRL_OK);
    const std::vector<crl_unit> units = game.units();
    ASSERT_EQ(units.size(), 2U);
    EXPECT_EQ(std::tuple(units[0].id, units[0].owner, units[0].x, game.type_name(units[0].type)),
              std::tuple(3, 5, 200, "tank"));
}

TEST_F(Api, PicksAndConvertsInEveryView) {
    game.submit(0, {tank(1, 400, 300), tank(2, 1200, 900, 5)});
    view.zoom = 2;
    EXPECT_FLOAT_EQ(game.to_map(view, {170, 90}).x, 400 + (170 - 150) / 2.0F);
    EXPECT_FLOAT_EQ(game.to_screen(view, {400, 290}).y, 100 - 10 * 2);
    EXPECT_EQ(game.pick(view, 150, 100), 1);
    EXPECT_EQ(game.pick(view, 5, 5), std::nullopt);
    EXPECT_EQ(game.pick(view, INT32_MIN, INT32_MAX), std::nullopt);

    view = crl_make_view(320, 120, 0, 0);
    view.kind = CRL_WHOLE_MAP;
    EXPECT_FLOAT_EQ(game.to_screen(view, {1200, 900}).x, 300);
    EXPECT_FLOAT_EQ(game.to_map(view, {300, 60}).y, 480);
    EXPECT_EQ(game.pick(view, 300, 112), 2);
    view.player = 0;
    EXPECT_EQ(game.pick(view, 300, 112), std::nullopt) << "it is under the fog";
    EXPECT_EQ(game.units(0).size(), 1U);

    view = crl_make_view(400, 300, 400, 420);
    view.kind = CRL_FIRST_PERSON;
    const crl::Point feet = game.to_screen(view, {400, 300});
    EXPECT_FLOAT_EQ(feet.x, 200);
    EXPECT_NEAR(feet.y, 150 + 30 * 0.96 * 300 / 120, 6) << "the eye is 30 up";
    EXPECT_NEAR(game.to_map(view, feet).y, 300, 3);
    EXPECT_EQ(game.pick(view, 200, static_cast<int>(feet.y) - 15), 1);
    EXPECT_TRUE(std::isnan(game.to_map(view, {200, 10}).x));
    EXPECT_TRUE(std::isnan(game.to_screen(view, {400, 500}).x));
}

TEST_F(Api, ScarsShowAtOnceAndChangeTheTile) {
    const Image clean = drawn(game, view);
    EXPECT_EQ(game.tile(12, 9), CRL_ROAD);
    game.add_scar(CRL_CRATER, {400, 304}, 30);
    game.add_scar(CRL_CRATER, {16, 304}, 30);
    game.add_scar(CRL_CRATER, {-5000, 900'000}, 256);
    EXPECT_EQ(game.tile(12, 9), CRL_ROCKY);
    EXPECT_EQ(game.tile(0, 9), CRL_DEEP_WATER);
    EXPECT_TRUE(differing_area(drawn(game, view), clean).contains(ScreenPoint{150, 104}));
    game.reset();
    EXPECT_TRUE(same_pixels(drawn(game, view), clean));
}

TEST_F(Api, UnitsGlideToTheNewestFrameAndFaceTheirWay) {
    game.submit(10, {tank(1, 100, 100)});
    game.submit(14, {tank(1, 140, 100)});
    game.seek(11);
    game.add_scar(CRL_BURN, {500, 500}, 10);
    EXPECT_EQ(game.units().at(0).x, 110);
    game.seek(14);
    const crl_unit unit = game.units().at(0);
    EXPECT_EQ(std::tuple(unit.x, unit.heading, unit.action), std::tuple(140, 90, int{CRL_MOVE}));
    EXPECT_THAT(refusal(crl_game_seek(game.get(), 13)), HasSubstr("time is 13"));
    EXPECT_THAT(refusal(submit({}, 13)), HasSubstr("tick 13 comes after tick 14"));
}

TEST_F(Api, ARecordingGoesOnWhenTheNextCannotBegin) {
    const std::string path = (folder.path() / "a.crec").string();
    game.record(path);
    game.submit(0, {tank(1, 400, 300)});
    refusal(crl_game_record(game.get(), folder.path().c_str()), CRL_BAD_FILE);
    game.submit(9, {tank(1, 430, 300)});
    const Image last = drawn(game, view);
    made.reset();
    crl::Game played(art, path);
    played.seek(9);
    EXPECT_TRUE(same_pixels(drawn(played, view), last));
}

TEST_F(Api, ARecordingPlaysBackWhatWasDrawn) {
    const std::string path = (folder.path() / "gäme.crec").string();
    game.record(path);
    std::vector<Image> live;
    for (int tick = 2; tick < 8; ++tick) {
        crl_unit unit = tank(1, 380 + 5.0F * static_cast<float>(tick), 300);
        unit.heading = 90;
        unit.action = CRL_MOVE;
        game.submit(tick, tick < 6 ? std::vector{unit} : std::vector<crl_unit>(),
                    tick == 6 ? std::vector<std::int64_t>{1} : std::vector<std::int64_t>());
        if (tick == 3) { game.add_scar(CRL_BLOOD, {350, 330}, 12); }
        live.push_back(drawn(game, view));
    }
    made.reset();

    crl::Game played(art, path);
    const crl_game_info info = played.info();
    EXPECT_EQ(std::tuple(info.width, info.height, info.first_tick, info.last_tick), std::tuple(40, 30, 2, 7));
    for (int tick = 7; tick >= 2; --tick) {
        played.seek(tick);
        EXPECT_TRUE(same_pixels(drawn(played, view), live[tick - 2])) << tick;
    }
    EXPECT_THAT(refusal(crl_game_reset(played.get())), HasSubstr("opened from a file"));
}

TEST_F(Api, OpensAFeedAtItsFirstTickAndAMapFromMemory) {
    const auto path = folder.write("a.jsonl", R"({"craterline": 1, "map": {"legend": {".": "snow"}, "rows": [".."]}}
{"tick": 4, "units": [{"id": 1, "type": "tank", "x": 10, "y": 10}]}
{"tick": 9, "units": []}
)");
    crl::Game feed(art, path.string());
    EXPECT_EQ(std::tuple(feed.info().first_tick, feed.info().last_tick, feed.units().size()), std::tuple(4, 9, 1U));

    const File map = ChkBuilder({3, 2}).file();
    const crl::Game from_memory(
        art, {.size = sizeof(crl_setup), .map_bytes = map.bytes.data(), .map_byte_count = map.bytes.size()});
    EXPECT_EQ(from_memory.info().width, 3);
}

TEST_F(Api, SavesAPng) {
    Image picture = drawn(game, view);
    const crl_image image = image_of(picture);
    ASSERT_EQ(crl_save_png(&image, (folder.path() / "a.png").c_str()), CRL_OK);
    EXPECT_TRUE(same_pixels(must(decode_png(must(os::read_file(folder.path() / "a.png")))), picture));
    EXPECT_THAT(refusal(crl_save_png(&image, (folder.path() / "a.png/b.png").c_str()), CRL_BAD_FILE),
                HasSubstr("b.png"));
}

TEST_F(Api, AGuiTakesClicksAndDrawsOverThePicture) {
    const std::string path = (build_folder() / "share/craterline/gui/Window/Pause.wnd").string();
    crl::Gui gui(art, path, 800, 600);
    const auto picture = [&] {
        Image image({800, 600}, opaque(0x00FF00));
        gui.draw(image_of(image));
        return image;
    };
    const Image shown = picture();
    gui.show("Resume", false);
    const ScreenRect button = differing_area(picture(), shown);
    gui.show("Resume");
    gui.set_text("Resume", "Weiter");
    EXPECT_FALSE(differing_area(picture(), shown).empty());

    for (const int kind : {CRL_MOUSE_MOVE, CRL_MOUSE_PRESS, CRL_MOUSE_RELEASE}) {
        EXPECT_TRUE(gui.input({.size = sizeof(crl_event), .kind = kind, .x = button.left + 9, .y = button.top + 9}));
    }
    std::vector<std::string> heard;
    while (const std::optional<crl_message> message = gui.poll()) {
        heard.push_back(std::string(message->name) + " " + message->window + " " + message->text);
    }
    EXPECT_THAT(heard, ::testing::Contains("GBM_SELECTED Resume Weiter"));
    EXPECT_THAT(refusal(crl_gui_show(gui.get(), "Nothing", 1)), HasSubstr("no window is named"));
}

TEST_F(Api, WarningsReachTheCallerAndGamesOutliveTheirArt) {
    std::vector<std::string> heard;
    const auto hear = [](void* user, const char* message) {
        static_cast<std::vector<std::string>*>(user)->emplace_back(message);
    };
    crl::Game other(crl::Art({.size = sizeof(crl_art_options), .warn = hear, .user = &heard}), setup());
    other.submit(0, {crl_make_unit(1, other.type("dragon"), 0, 400, 300)});
    drawn(other, view);
    EXPECT_THAT(heard, ElementsAre(HasSubstr("\"dragon\" is drawn as a marker")));
}

TEST_F(Api, ThreadsShareAnArtAndHaveTheirOwnErrors) {
    game.submit(0, {tank(1, 400, 300)});
    const Image expected = drawn(game, view);
    refusal(crl_game_seek(nullptr, 0));
    std::vector<Image> pictures(4);
    std::vector<std::thread> threads;
    threads.reserve(pictures.size());
    for (Image& picture : pictures) {
        threads.emplace_back([&] {
            crl::Game own(art, setup());
            own.submit(0, {crl_make_unit(1, own.type("tank"), 0, 400, 300)});
            picture = drawn(own, view);
            crl_game_seek(own.get(), -1);
        });
    }
    for (std::thread& thread : threads) { thread.join(); }
    for (const Image& picture : pictures) { EXPECT_TRUE(same_pixels(picture, expected)); }
    EXPECT_STREQ(crl_error(), "game is null");
}

} // namespace craterline::test

#include <cmath>
#include <random>
#include <thread>

#include <craterline/craterline.hpp>
#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "formats/image/png.hpp"
#include "support/chk_builder.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

crl_image image_of(Image& picture) {
    return crl::image_of(picture.pixels().data(), picture.width(), picture.height(), picture.width() * sizeof(Pixel));
}

Image drawn(crl::Game& game, const crl_view& view) {
    Image picture({view.width, view.height});
    game.draw(view, image_of(picture));
    return picture;
}

std::string refusal(crl_status status, crl_status expected = CRL_BAD_ARGUMENT) {
    EXPECT_EQ(status, expected);
    return status == CRL_OK ? "(accepted)" : crl_error();
}

// 40x30 tiles of road, with water down the west side.
class Api : public ::testing::Test {
protected:
    crl_setup setup() const {
        return {.size = sizeof(crl_setup),
                .tiles = tiles.data(),
                .width = 40,
                .height = 30,
                .players = crl::array_of(players)};
    }
    crl_unit tank(std::int64_t id, float x, float y, int owner = 0) {
        return crl_make_unit(id, game.type("tank"), owner, x, y);
    }
    crl_status submit(const std::vector<crl_unit>& units, int tick = 0) {
        const crl_frame frame{sizeof frame, crl::array_of(units), {}, tick};
        return crl_game_submit(game.get(), &frame);
    }

    std::vector<std::uint8_t> tiles = std::vector<std::uint8_t>(std::size_t{40} * 30, CRL_ROAD);
    std::vector<crl_player> players{{"Red", 0, 0xFF0000, 0}, {nullptr, 5, 0, 0}};
    crl::Art art;
    std::optional<crl::Game> made;
    crl::Game& game = first_game();
    crl_view view = crl_make_view(301, 200, 400, 300);
    ScratchFolder folder;

private:
    crl::Game& first_game() {
        for (std::size_t row = 0; row < 30; ++row) { tiles[row * 40] = CRL_DEEP_WATER; }
        return made.emplace(art, setup());
    }
};

} // namespace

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

TEST_F(Api, BadUnitsAreRefusedByPlaceAndChangeNothing) {
    game.submit(0, {tank(1, 400, 300)});
    const auto with = [&](auto field, auto value) {
        crl_unit bad = tank(3, 0, 0);
        bad.*field = value;
        return refusal(submit({tank(2, 0, 0), bad}, 1));
    };
    EXPECT_THAT(with(&crl_unit::x, NAN), HasSubstr("units[1].x is nan"));
    EXPECT_THAT(with(&crl_unit::y, 1e30F), HasSubstr("units[1].y is 1e+30"));
    EXPECT_THAT(with(&crl_unit::heading, INFINITY), HasSubstr("units[1].heading"));
    EXPECT_THAT(with(&crl_unit::health, 2.0F), HasSubstr("units[1].health is 2; it must be from 0 to 1"));
    EXPECT_THAT(with(&crl_unit::type, 99999), HasSubstr("units[1].type"));
    EXPECT_THAT(with(&crl_unit::action, 5), HasSubstr("units[1].action"));
    EXPECT_THAT(with(&crl_unit::flags, 256U), HasSubstr("units[1].flags"));
    EXPECT_THAT(with(&crl_unit::id, 2), HasSubstr("the id 2 twice"));
    EXPECT_THAT(refusal(crl_game_submit_json(game.get(), "{\"tick\": NaN}"), CRL_BAD_FILE), HasSubstr("not JSON"));
    EXPECT_EQ(std::tuple(game.info().last_tick, game.units().at(0).id), std::tuple(0, 1));

    game.submit(1, {tank(1, -1e6F, 1e6F)}, {12345});
    for (const int kind : {CRL_TOP, CRL_FIRST_PERSON, CRL_MINIMAP}) {
        view.kind = kind;
        view.unit = 1;
        EXPECT_EQ(alpha_of(drawn(game, view).at(0, 0)), 255U) << "far off the map";
    }
}

TEST_F(Api, WrongSizesAndValuesAreRefused) {
    Image picture({301, 200});
    const auto image_with = [&](auto field, auto value) {
        crl_image image = image_of(picture);
        image.*field = value;
        return refusal(crl_game_draw(game.get(), &view, &image));
    };
    EXPECT_THAT(image_with(&crl_image::size, 8U), HasSubstr("image.size is 8"));
    EXPECT_THAT(image_with(&crl_image::bytes, 301U * 200 * 4 - 1), HasSubstr("the picture needs 240800"));
    EXPECT_THAT(image_with(&crl_image::stride, 1203U), HasSubstr("image.stride"));
    EXPECT_THAT(image_with(&crl_image::stride, SIZE_MAX), HasSubstr("image.stride"));
    EXPECT_THAT(image_with(&crl_image::height, -1), HasSubstr("image.height"));
    EXPECT_THAT(image_with(&crl_image::width, 300), HasSubstr("the image is 300x200, and the view 301x200"));
    EXPECT_THAT(image_with(&crl_image::format, 5), HasSubstr("image.format"));
    const auto view_with = [&](auto field, auto value) {
        crl_view bad = view;
        bad.*field = value;
        const crl_image image = image_of(picture);
        return refusal(crl_game_draw(game.get(), &bad, &image));
    };
    EXPECT_THAT(view_with(&crl_view::zoom, NAN), HasSubstr("view.zoom"));
    EXPECT_THAT(view_with(&crl_view::x, NAN), HasSubstr("x is nan"));
    EXPECT_THAT(view_with(&crl_view::kind, -1), HasSubstr("view.kind"));
    EXPECT_THAT(view_with(&crl_view::player, 256), HasSubstr("no player has the id 256"));
    EXPECT_THAT(view_with(&crl_view::unit, 8), HasSubstr("no such unit"));
    EXPECT_THAT(view_with(&crl_view::selected, crl_array{nullptr, 1, 8, 8}), HasSubstr("view.selected.items is null"));

    crl_unit unit = tank(1, 0, 0);
    for (const crl_array& units : {crl_array{&unit, 1, sizeof unit, 4},
                                   {&unit, 1, 4, sizeof unit},
                                   {&unit, SIZE_MAX, sizeof unit, sizeof unit}}) {
        const crl_frame frame{sizeof frame, units, {}, 0};
        EXPECT_THAT(refusal(crl_game_submit(game.get(), &frame)), ::testing::StartsWith("units."));
    }
    crl_game* none = game.get();
    tiles[7] = 19;
    const crl_setup bad = setup();
    EXPECT_THAT(refusal(crl_game_new(art.get(), &bad, &none)), HasSubstr("a tile's kind is 19"));
    EXPECT_EQ(none, nullptr);
}

TEST_F(Api, AViewOfTheFirstReleasesSizeHasTheUsualFieldOfView) {
    view.kind = CRL_FIRST_PERSON;
    const Image usual = drawn(game, view);
    view.fov = 30;
    EXPECT_FALSE(same_pixels(drawn(game, view), usual));
    view.size = 88;
    EXPECT_TRUE(same_pixels(drawn(game, view), usual));
}

TEST_F(Api, ExtremeValuesInAnyOrderAreRefusedOrClippedAndLeaveTheGameSound) {
    const crl_view plain = crl_make_view(64, 48, 600, 400);
    const Image before = drawn(game, plain);
    std::mt19937 random(9);
    const auto sometimes = [&](auto usual, const auto& extremes) {
        return random() % 6 == 0 ? extremes[random() % extremes.size()] : usual;
    };
    const auto real = [&](float usual) {
        return sometimes(usual, std::array{NAN, INFINITY, -3e38F, 1e6F, -1e6F, 999'999.9F, 1e-40F, 0.0F, -1.0F, 90.0F});
    };
    const auto whole = [&](int usual) {
        return sometimes(usual, std::array{INT32_MIN, INT32_MAX, -1, 0, 1, 3, 32, 9999});
    };
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        crl_unit unit = tank(whole(1), real(600), real(400), whole(0));
        std::tie(unit.heading, unit.progress, unit.sight, unit.flags) =
            std::tuple{real(9), real(1), whole(99), whole(0)};
        crl_view odd = plain;
        std::tie(odd.kind, odd.player, odd.x, odd.y, odd.zoom, odd.heading, odd.pitch) =
            std::tuple{whole(round % 4), whole(0), real(600), real(400), real(1), real(0), real(0)};
        Image picture({64, 48});
        const crl_image image = image_of(picture);
        std::int64_t picked = 0;
        std::array<float, 2> at{};
        for (const crl_status status :
             {submit({unit}, round), crl_game_seek(game.get(), real(static_cast<float>(round))),
              crl_game_add_scar(game.get(), whole(0), real(600), real(400), real(9), real(0)),
              crl_game_draw(game.get(), &odd, &image), crl_game_pick(game.get(), &odd, whole(32), whole(24), &picked),
              crl_game_to_map(game.get(), &odd, real(9), real(9), at.data(), &at[1]),
              crl_game_to_screen(game.get(), &odd, real(9), real(9), at.data(), &at[1])}) {
            ASSERT_THAT(status, testing::AnyOf(CRL_OK, CRL_BAD_ARGUMENT)) << "round " << round << ": " << crl_error();
            refused += status == CRL_OK ? 0 : 1;
        }
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(100), testing::Lt(700)));
    game.reset();
    EXPECT_TRUE(same_pixels(drawn(game, plain), before));
}

// As a program built against a later release passes them.
TEST_F(Api, LargerStructsAreAccepted) {
    struct {
        crl_game_info info{.size = sizeof(crl_game_info) + 8};
        std::int64_t later = 77;
    } newer;
    ASSERT_EQ(crl_game_get_info(game.get(), &newer.info), CRL_OK);
    EXPECT_EQ(std::tuple(newer.info.width, newer.later), std::tuple(40, 77));
}

TEST_F(Api, UnitsOfTheFirstReleasesSizeAreReadAndWrittenNoFurther) {
    constexpr std::size_t released_size = 72;
    const crl_unit plain = tank(1, 300, 200);
    ASSERT_EQ(submit({plain}), CRL_OK);
    const Image expected = drawn(game, view);

    crl_unit followed_by_junk = plain;
    followed_by_junk.z = followed_by_junk.scale = NAN;
    followed_by_junk.tint = 0xFF00FF00;
    const crl_array one{.items = &followed_by_junk, .count = 1, .stride = released_size, .item_size = released_size};
    ASSERT_EQ(crl_game_reset(game.get()), CRL_OK);
    const crl_frame frame{sizeof frame, one, {}, 0};
    ASSERT_EQ(crl_game_submit(game.get(), &frame), CRL_OK);
    EXPECT_TRUE(same_pixels(drawn(game, view), expected));
    std::size_t count = 0;
    ASSERT_EQ(crl_game_get_units(game.get(), CRL_EVERYTHING, &one, &count), CRL_OK);
    EXPECT_EQ(std::tuple(count, followed_by_junk.tint), std::tuple(1U, 0xFF00FF00));
}

// Programs are compiled against these, so they can only ever grow.
TEST(ApiLayout, IsAsReleased) {
    EXPECT_THAT((std::vector{sizeof(crl_array), sizeof(crl_image), sizeof(crl_art_options), sizeof(crl_player),
                             sizeof(crl_setup), sizeof(crl_game_info), sizeof(crl_unit), sizeof(crl_frame),
                             sizeof(crl_view), sizeof(crl_event), sizeof(crl_message)}),
                ElementsAre(32, 48, 56, 24, 96, 32, 96, 80, 104, 40, 40));
}

namespace {

// Calls it with each of its pointers null in turn.
template <class... Parameters>
void expect_nulls_refused(crl_status (*call)(Parameters...), std::type_identity_t<Parameters>... good) {
    for (std::size_t which = 0; which < sizeof...(good); ++which) {
        std::size_t index = 0;
        bool nulled = false;
        const auto maybe_null = [&]<class Value>(Value value) {
            const bool chosen = index++ == which && std::is_pointer_v<Value>;
            nulled = nulled || chosen;
            return chosen ? Value{} : value;
        };
        const std::tuple arguments{maybe_null(good)...};
        if (nulled) { EXPECT_THAT(refusal(std::apply(call, arguments)), ::testing::EndsWith("is null")) << which; }
    }
}

} // namespace

TEST_F(Api, EveryNullPointerIsRefused) {
    Image picture({301, 200});
    const crl_image image = image_of(picture);
    const crl_setup map = setup();
    const auto frame = crl::make<crl_frame>();
    const auto event = crl::make<crl_event>();
    auto info = crl::make<crl_game_info>();
    auto message = crl::make<crl_message>();
    const crl_array room{};
    const std::string layout = (build_folder() / "share/craterline/gui/Window/Pause.wnd").string();
    const crl::Gui owner(art, layout, 80, 60);
    crl_game* live = game.get();
    crl_gui* gui = owner.get();
    crl_game* new_game = nullptr;
    crl_gui* new_gui = nullptr;
    std::int32_t number = 0;
    std::int64_t id = 0;
    std::size_t count = 0;
    const char* name = nullptr;
    float x = 0;

    expect_nulls_refused(crl_save_png, &image, "unwritten.png");
    expect_nulls_refused(crl_game_new, art.get(), &map, &new_game);
    expect_nulls_refused(crl_game_open, art.get(), "unread", &new_game);
    expect_nulls_refused(crl_game_reset, live);
    expect_nulls_refused(crl_game_get_info, live, &info);
    expect_nulls_refused(crl_game_type, live, "tank", &number);
    expect_nulls_refused(crl_game_type_name, live, 0, &name);
    expect_nulls_refused(crl_game_submit, live, &frame);
    expect_nulls_refused(crl_game_submit_json, live, "{}");
    expect_nulls_refused(crl_game_seek, live, 0);
    expect_nulls_refused(crl_game_get_units, live, 0, &room, &count);
    expect_nulls_refused(crl_game_add_scar, live, 0, 0, 0, 0, 0);
    expect_nulls_refused(crl_game_get_tile, live, 0, 0, &number);
    expect_nulls_refused(crl_game_draw, live, &view, &image);
    expect_nulls_refused(crl_game_pick, live, &view, 0, 0, &id);
    expect_nulls_refused(crl_game_to_map, live, &view, 0, 0, &x, &x);
    expect_nulls_refused(crl_game_to_screen, live, &view, 0, 0, &x, &x);
    expect_nulls_refused(crl_gui_poll, gui, &message);
    expect_nulls_refused(crl_gui_set_text, gui, "Resume", "text");
    expect_nulls_refused(crl_gui_show, gui, "Resume", 1);
    expect_nulls_refused(crl_gui_draw, gui, &image, 0);
    for (const crl_status status :
         {crl_art_open(nullptr, nullptr), crl_game_record(nullptr, "a"), crl_gui_input(nullptr, &event, nullptr),
          crl_gui_input(gui, nullptr, nullptr), crl_gui_open(nullptr, layout.c_str(), nullptr, 8, 8, &new_gui),
          crl_gui_open(art.get(), nullptr, nullptr, 8, 8, &new_gui),
          crl_gui_open(art.get(), layout.c_str(), nullptr, 8, 8, nullptr)}) {
        EXPECT_EQ(status, CRL_BAD_ARGUMENT);
    }
    crl_art_close(nullptr);
    crl_game_close(nullptr);
    crl_gui_close(nullptr);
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

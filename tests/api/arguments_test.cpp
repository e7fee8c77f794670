// What the C interface makes of bad arguments, and of structs from other releases.
#include <cmath>
#include <random>

#include "api_fixture.hpp"
#include "base/platform/os.hpp"
#include "support/results.hpp"

namespace craterline::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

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

} // namespace craterline::test

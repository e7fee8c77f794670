#include "client/viewer/viewer.hpp"

#include <gmock/gmock.h>

#include "game/menus/menu_battle.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::HasSubstr;

class Watching : public ::testing::Test {
protected:
    Input input = must(open_menu_battle(built_in_data()));
    Renderer renderer{
        built_in_data(), {.threads = 1}, [](const Error& warning) { ADD_FAILURE() << warning.message(); }};
    Viewer viewer{*input.playback, renderer, {.window = {600, 400}, .centre = MapPosition{1200, 900}}};

    void press(ViewerKey key) {
        viewer.key(key, true);
        viewer.key(key, false);
    }
};

} // namespace

TEST_F(Watching, ZoomsAboutThePointerAndBack) {
    const ScreenPoint pointer{471, 83};
    const Camera start = viewer.camera();
    viewer.pointer_moved(pointer);
    for (const double zoom : {1.5, 2.0, 3.0, 4.0, 4.0}) {
        viewer.wheel(1);
        EXPECT_EQ(viewer.camera().zoom.factor(), zoom);
        EXPECT_EQ(viewer.camera().to_screen(start.to_map(pointer)), pointer);
    }
    viewer.wheel(-4);
    EXPECT_EQ(viewer.camera(), start);
    viewer.wheel(-9);
    EXPECT_EQ(viewer.camera().zoom.factor(), 0.125) << "the first zoom at which 2560 map pixels fit in 600";
}

TEST_F(Watching, ScrollsWhileEitherKeyIsHeldAndStopsAtTheMapsEdge) {
    viewer.key(ViewerKey::east, true);
    viewer.key(ViewerKey::east, true);
    viewer.key(ViewerKey::east, false);
    must(viewer.pass(0.1));
    EXPECT_EQ(viewer.camera().centre(), (MapPosition{1290, 900}));
    must(viewer.pass(2));
    EXPECT_EQ(viewer.camera().to_map({600, 0}).x, 2560);
}

TEST_F(Watching, ScrollsAndLaysOutInPointsOnADenseScreen) {
    viewer.resize({1200, 800}, 2);
    viewer.pointer_moved({1200 - 11, 400});
    must(viewer.pass(0.1));
    EXPECT_EQ(viewer.camera().centre(), (MapPosition{1200 + 180, 900}));

    ViewerHud hud(renderer, {64, 64});
    hud.lay_out({1280, 800}, 1);
    const ScreenRect usual = hud.minimap_area();
    hud.lay_out({2560, 1600}, 2);
    EXPECT_EQ(hud.minimap_area(), (ScreenRect{2 * usual.left, 2 * usual.top, 2 * usual.right, 2 * usual.bottom}));
}

TEST_F(Watching, KeepsTimeAtItsSpeedAndRestsWhenPaused) {
    must(viewer.pass(0.43));
    EXPECT_THAT(viewer.status(), HasSubstr("tick 10 "));
    press(ViewerKey::faster);
    must(viewer.pass(0.42));
    EXPECT_THAT(viewer.status(), HasSubstr("tick 30 "));
    press(ViewerKey::pause);
    Image picture({600, 400});
    must(viewer.draw(picture.view()));
    must(viewer.pass(5));
    EXPECT_THAT(viewer.status(), HasSubstr("tick 30 | paused"));
    EXPECT_TRUE(viewer.at_rest());
}

TEST_F(Watching, DrawsInAWindowOfAnySize) {
    press(ViewerKey::help);
    must(viewer.pass(1));
    for (const Size size : {Size{1, 1}, Size{7, 300}, Size{300, 20}}) {
        viewer.resize(size, 1);
        Image picture(size);
        must(viewer.draw(picture.view()));
        EXPECT_TRUE(area_of(picture, 0).empty());
    }
}

} // namespace craterline::test

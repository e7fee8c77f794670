#include <gmock/gmock.h>

#include "client/viewer/viewer.hpp"
#include "game/menus/menu_battle.hpp"
#include "io/rewindable.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::HasSubstr;

Input rewindable(Input input, bool reads_ahead) {
    must(make_rewindable(input, reads_ahead));
    return input;
}

constexpr std::string_view long_feed = R"({"craterline": 1, "map": {"legend": {".": "grass"}, "rows": ["....", "...."]}}
{"tick": 100, "units": [{"id": 1, "type": "tank", "x": 0, "y": 30}]}
{"tick": 600, "units": [{"id": 1, "type": "tank", "x": 50, "y": 30, "action": "attack"}]}
{"tick": 700, "units": [{"id": 1, "type": "tank", "x": 60, "y": 30}]}
{"tick": 1100, "units": [{"id": 1, "type": "tank", "x": 100, "y": 30}]}
)";

class Scrubbing : public ::testing::Test {
protected:
    explicit Scrubbing(std::string_view feed = long_feed)
        : input(rewindable(must(open_input(folder.write("game.jsonl", feed), built_in_data(), no_warning)), true)) {
        must(input.playback->play_to(0));
        viewer.emplace(*input.playback, renderer, ViewerStart{.window = {900, 500}, .has_timeline = true});
        viewer->key(ViewerKey::pause, true);
        while (input.playback->can_read_ahead()) { must(viewer->pass(0)); }
    }

    std::string after(ViewerKey key) {
        viewer->key(key, true);
        must(viewer->pass(0));
        return viewer->status();
    }

    ScratchFolder folder;
    Input input;
    Renderer renderer{built_in_data(), {.threads = 1}, no_warning};
    std::optional<Viewer> viewer;
};

class ScrubbingABadFeed : public Scrubbing {
protected:
    ScrubbingABadFeed() : Scrubbing(std::string(long_feed) + "{\"tick\": 5}\n") {}
};

} // namespace

TEST(Seeking, GivesThePixelsThatPlayingGives) {
    const Input played = must(open_menu_battle(built_in_data()));
    const Input sought = rewindable(must(open_menu_battle(built_in_data())), false);
    Renderer for_playing(built_in_data(), {.threads = 1}, no_warning);
    Renderer for_seeking(built_in_data(), {.threads = 1}, no_warning);
    const auto picture_of = [](const Input& input, Renderer& renderer, double time) {
        must(input.playback->play_to(time));
        const Snapshot seen = seen_by(input.playback->frame(), 1, time);
        Image picture({600, 400});
        must(renderer.draw(seen, Camera::centred_on(menu_battle_view, Zoom(), picture.size()), picture.view()));
        must(renderer.draw_minimap(seen, {}, picture.view().part(ScreenRect{0, 0, 80, 56})));
        return picture;
    };
    std::map<int, Image> pictures;
    for (int tick = 0; tick <= 600; tick += 5) {
        Image picture = picture_of(played, for_playing, tick + 0.5);
        if (tick % 50 == 0) { pictures[tick] = std::move(picture); }
    }
    ASSERT_NE(played.playback->frame().scars_seen[1], ScarMap());
    for (const int tick : {600, 150, 400, 0, 550, 500}) {
        EXPECT_TRUE(same_pixels(picture_of(sought, for_seeking, tick + 0.5), pictures[tick])) << tick;
    }
}

TEST_F(Scrubbing, StepsLeapsAndFindsTheFight) {
    EXPECT_THAT(viewer->status(), HasSubstr("tick 100 "));
    EXPECT_THAT(after(ViewerKey::step_back), HasSubstr("tick 100 "));
    EXPECT_THAT(after(ViewerKey::step_on), HasSubstr("tick 101 "));
    EXPECT_THAT(after(ViewerKey::leap_on), HasSubstr("tick 340 "));
    EXPECT_THAT(after(ViewerKey::later_fight), HasSubstr("tick 596 ")) << "fights are marked to 8 ticks";
    EXPECT_THAT(after(ViewerKey::to_end), HasSubstr("tick 1100 "));
    EXPECT_THAT(after(ViewerKey::step_back), HasSubstr("tick 1099 "));
    EXPECT_THAT(after(ViewerKey::to_start), HasSubstr("tick 100 "));
}

TEST(Timeline, ThroughAPlayersEyesHasOnlyTheFightsThatThoseSaw) {
    const ScratchFolder folder;
    const std::string row = '"' + std::string(60, '.') + '"';
    const std::string feed =
        R"({"craterline": 1, "map": {"legend": {".": "grass"}, "rows": [)" + row + R"(]}, "players": [{}, {}]}
{"tick": 0, "units": [{"id": 1, "type": "tank", "owner": 0, "x": 9, "y": 9}, {"id": 2, "type": "tank", "owner": 1, "x": 1800, "y": 9}]}
{"tick": 400, "units": [{"id": 1, "type": "tank", "owner": 0, "x": 9, "y": 9}, {"id": 2, "type": "tank", "owner": 1, "x": 1800, "y": 9, "action": "attack"}]}
{"tick": 500}
)";
    Renderer renderer(built_in_data(), {.threads = 1}, no_warning);
    for (const auto& [eyes, reached] : {std::pair<PlayerId, const char*>(0, "tick 0 "), {1, "tick 400 "}}) {
        const Input input =
            rewindable(must(open_input(folder.write("a.jsonl", feed), built_in_data(), no_warning)), true);
        must(input.playback->play_to(0));
        Viewer viewer(*input.playback, renderer, {.window = {900, 500}, .eyes = eyes, .has_timeline = true});
        while (input.playback->can_read_ahead()) { must(viewer.pass(0)); }
        viewer.key(ViewerKey::later_fight, true);
        must(viewer.pass(0));
        EXPECT_THAT(viewer.status(), HasSubstr(reached));
    }
}

TEST_F(Scrubbing, DragsBothWaysAndHoldsTheGameMeanwhile) {
    viewer->key(ViewerKey::pause, true);
    const ScreenRect track = viewer->hud().timeline().track();
    viewer->pointer_moved({track.right - 1, track.top});
    viewer->button(MouseButton::left, true);
    must(viewer->pass(0));
    EXPECT_THAT(viewer->status(), HasSubstr("tick 1100 "));
    viewer->pointer_moved({track.left - 50, 100});
    must(viewer->pass(1));
    must(viewer->pass(1));
    EXPECT_THAT(viewer->status(), HasSubstr("tick 100 "));
    viewer->button(MouseButton::left, false);
    must(viewer->pass(0.43));
    EXPECT_THAT(viewer->status(), HasSubstr("tick 110 "));
}

TEST_F(ScrubbingABadFeed, TellsOfTheFaultOnceOnReachingItAndStillGoesBack) {
    viewer->key(ViewerKey::to_end, true);
    EXPECT_THAT(refusal_of(viewer->pass(0)), HasSubstr("game.jsonl:6: "));
    EXPECT_THAT(after(ViewerKey::leap_back), HasSubstr("tick 861 "));
    EXPECT_THAT(after(ViewerKey::to_end), HasSubstr("tick 1100 "));
}

} // namespace craterline::test

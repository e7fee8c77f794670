#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "client/viewer/viewer.hpp"
#include "io/rewindable.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view raid_ticks = R"(
{"tick": 0, "stats": [{"player": 0, "gold": 50}, {"player": 1, "gold": 777}], "units": [{"id": 1, "type": "tank", "owner": 0, "x": 200, "y": 300, "health": 0.5, "energy": 0.25, "target": 2, "info": {"plan": "raid", "odds": 0.75}}, {"id": 2, "type": "rigger", "owner": 1, "x": 300, "y": 300, "energy": 1, "info": {"plan": "flee"}}, {"id": 3, "type": "trooper", "owner": 1, "x": 2500, "y": 900}]}
{"tick": 1000, "deaths": [3]}
{"tick": 2000, "stats": [{"player": 0, "gold": 60}]}
)";

std::string raid_feed() {
    const std::string row = '"' + std::string(100, '.') + '"';
    return fmt::format(
        R"({{"craterline": 1, "players": [{{"name": "Ann"}}, {{"name": "Bot"}}], "map": {{"legend": {{".": "grass"}}, "rows": [{}]}}}}{})",
        join_text(std::vector(60, row), ","), raid_ticks);
}

class Observing : public ::testing::Test {
protected:
    void watch(std::optional<PlayerId> eyes, std::optional<UnitId> follow) {
        viewer.reset();
        input = must(open_input(folder.write("game.jsonl", raid_feed()), built_in_data(), no_warning));
        must(make_rewindable(input, true));
        must(input.playback->play_to(0));
        viewer.emplace(*input.playback, renderer,
                       ViewerStart{.window = {1280, 720}, .follow = follow, .eyes = eyes, .has_timeline = true});
        viewer->key(ViewerKey::pause, true);
        settle();
    }
    void settle() {
        do {
            must(viewer->pass(0));
            must(viewer->draw(picture.view()));
        } while (!viewer->at_rest());
    }
    ScreenRect area_of(const std::string& name) { return gui::needed(viewer->panels()->page(), name).area(); }
    void click(ScreenPoint at) {
        for (const auto kind : {InputEvent::Kind::move, InputEvent::Kind::press, InputEvent::Kind::release}) {
            viewer->handle({.kind = kind, .at = at});
        }
        settle();
    }
    std::string text_of(const std::string& name) {
        const auto& list = gui::needed<gui::ListBox>(viewer->panels()->page(), name);
        std::string text;
        for (int row = 0; row < list.row_count(); ++row) {
            for (const gui::ListCell& cell : list.row(row)) { text += cell.text + "|"; }
        }
        return text;
    }

    ScratchFolder folder;
    Input input;
    Renderer renderer{built_in_data(), {.threads = 1}, no_warning};
    Image picture{{1280, 720}};
    std::optional<Viewer> viewer;
};

} // namespace

TEST_F(Observing, AClickOnAFightOrOnTheGraphGoesThere) {
    watch({}, 1);
    EXPECT_EQ(text_of("Players"), "■ Ann|workers 0|army 1|losses 0|gold 50|■ Bot|workers 1|army 1|losses 0|gold 777|");
    EXPECT_EQ(text_of("Facts"), "owner|■ Ann|health|50%|energy|25%|action|idle|target|Rigger #2|plan|raid|odds|0.75|");
    click(area_of("ShowReview").corner() + ScreenPoint{9, 9});
    EXPECT_EQ(text_of("Fights"), "0:42|2500, 900|−0 Ann|−1 Bot|");
    click(area_of("Fights").corner() + ScreenPoint{30, 10});
    EXPECT_THAT(viewer->state(), HasSubstr("tick 929 ")) << "three seconds before";
    EXPECT_THAT(viewer->state(), HasSubstr("at 2500,900"));
    click({area_of("Graph").right - 1, area_of("Graph").top + 9});
    EXPECT_THAT(text_of("Players"), HasSubstr("gold 60|■ Bot|workers 1|army 0|losses 1|"));
}

TEST_F(Observing, APlayerKnowsNeitherAnothersStatsNorItsPlansNorItsUnseenLosses) {
    watch(0, 2);
    EXPECT_EQ(text_of("Facts"), "owner|■ Bot|health|100%|action|idle|");
    viewer->key(ViewerKey::review, true);
    viewer->key(ViewerKey::to_end, true);
    settle();
    EXPECT_THAT(text_of("Players"), HasSubstr("gold 60|■ Bot|workers 1|army 0|losses 0|"));
    EXPECT_THAT(text_of("Players"), Not(HasSubstr("777")));
    EXPECT_EQ(text_of("Fights"), "");
}

} // namespace craterline::test

#include "game/hud/cockpit.hpp"

#include <gtest/gtest.h>

#include "draw/cpu_backend.hpp"
#include "support/fields.hpp"

namespace craterline::test {
namespace {

class CockpitMarks : public testing::Test {
protected:
    static constexpr Size window{800, 600};
    static constexpr ScreenPoint ahead{400, 300 - 124}, right{400 + 124, 300}, edge{1, 300}, by_the_crosshair{412, 312};

    // Over black, facing north from the trooper.
    Image picture(float heading = 0) {
        HudPainter pen(symbols);
        cockpit.draw(field.match().game(), {.at = {500, 700}, .heading = heading, .size = window}, {}, pen);
        Image drawn(window, black);
        Workers workers(1);
        CpuBackend(workers).draw(pen.list(), drawn.view());
        return drawn;
    }
    bool is_marked(ScreenPoint at, float heading = 0) { return red_of(picture(heading).at(at.x, at.y)) > 40; }
    sim::Event hit(sim::Id victim, sim::Id source) const {
        return {sim::Event::Kind::hit, field.find(source)->at, neutral, 5, victim, source};
    }

    Field field{usual_rules(), all_of()};
    sim::Id trooper = field.place("trooper", 0, {500, 700})[0];
    sim::Id foe = field.place("trooper", 1, {1100, 700})[0];
    ArtCache cache{1 << 20};
    Symbols symbols{cache, no_warning};
    Cockpit cockpit{trooper};
};

TEST_F(CockpitMarks, AHitFlashesAndPointsToItsSourceAsTheEyeTurnsAndThenFades) {
    EXPECT_FALSE(is_marked(edge) || is_marked(right));
    cockpit.hear(hit(trooper, foe), {});
    EXPECT_TRUE(is_marked(edge) && is_marked(right));
    EXPECT_FALSE(is_marked(ahead));
    EXPECT_TRUE(is_marked(ahead, 90));
    cockpit.pass(2);
    EXPECT_FALSE(is_marked(edge) || is_marked(right));
}

TEST_F(CockpitMarks, AShotIsMarkedOnlyWhereItsVictimIsSeen) {
    Snapshot seen;
    cockpit.hear(hit(foe, trooper), seen);
    EXPECT_FALSE(is_marked(by_the_crosshair));
    seen.units = {{.id = foe, .presence = Presence::dying}};
    cockpit.hear(hit(foe, trooper), seen);
    EXPECT_TRUE(is_marked(by_the_crosshair));
}

} // namespace
} // namespace craterline::test

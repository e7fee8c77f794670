#include "game/hud/selection.hpp"

#include <gmock/gmock.h>

#include "game/audio/game_sounds.hpp"
#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

class Commanding : public Test {
protected:
    Commanding() {
        field.play(1);
        seen = seen_by(field.match().frame(), 0, field.match().frame().tick);
    }

    Field field{usual_rules(), all_of()};
    Id depot = field.place("depot", 0, {400, 400})[0];
    std::vector<Id> troopers = field.place("trooper", 0, {500, 400}, 20, 5);
    Id tank = field.place("tank", 0, {400, 600})[0];
    Id enemy = field.place("depot", 1, {1200, 1200})[0];
    Snapshot seen;
    Selection commander{0, field.match(), seen, [this](const Command& command) { field.order(0, command); }};
};

TEST_F(Commanding, ABoxTakesUnitsBeforeBuildingsUpToTheCap) {
    commander.select_in({300, 300, 1400, 1400}, false);
    EXPECT_THAT(commander.ids(), AllOf(SizeIs(12), Not(Contains(depot)), Not(Contains(enemy))));
    commander.set_cap(50);
    commander.select_in({300, 300, 1400, 1400}, false);
    EXPECT_THAT(commander.ids(), SizeIs(21));
    commander.select_in({380, 380, 420, 420}, false);
    EXPECT_THAT(commander.ids(), ElementsAre(depot));
}

TEST_F(Commanding, ShiftAddsAndTakesAwayAndGroupsRemember) {
    commander.select(tank, false);
    commander.select(troopers[0], true);
    commander.select(troopers[1], true);
    commander.select(troopers[0], true);
    commander.select(enemy, true);
    commander.set_group(3, false);
    commander.select_in({0, 0, 1500, 1500}, false, seen.unit(tank)->type);
    EXPECT_THAT(commander.ids(), ElementsAre(tank));
    commander.select_group(3);
    EXPECT_THAT(commander.ids(), ElementsAre(tank, troopers[1]));
    commander.order({.kind = Asked::move, .at = {900, 900}});
    field.play(1);
    EXPECT_EQ(field.find(troopers[1])->doing(), Order::Kind::move);
    EXPECT_EQ(field.find(troopers[0])->doing(), Order::Kind::none);
}

TEST_F(Commanding, OnlyWhatIsSeenIsHeardAndOnItsOwnSide) {
    field.lower_fog();
    field.play(12);
    const auto heard = [&](MapPoint at, MapPosition centre) {
        return sound_of({Event::Kind::shot, spot_of(at), 1, kind_named("tank")}, field.match().game(), 0,
                        Camera::centred_on(centre, Zoom(), {800, 600}));
    };
    EXPECT_LT(heard({400, 600}, {700, 600})->pan, -0.4);
    EXPECT_GT(heard({400, 600}, {100, 600})->pan, 0.4);
    EXPECT_FALSE(heard({1200, 1200}, {1200, 1200}));
}

} // namespace
} // namespace craterline::test

#include "game/hud/direct_control.hpp"

#include <gmock/gmock.h>

#include "game/sim/movement/steering.hpp"
#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;

class Piloting : public testing::Test {
protected:
    // Commands take `delay` ticks, as between two players.
    void play(int ticks, int delay = 0) {
        for (; ticks > 0; --ticks) {
            place = pilot.place_after(1.0 / ticks_a_second, 1);
            pilot.send();
            for (; !sent.empty() && sent.front().first + delay <= field.match().state().tick; sent.pop_front()) {
                field.order(0, sent.front().second);
            }
            field.play(1);
            pilot.tick_played(delay);
        }
    }

    Field field{usual_rules(), with(all_of(), {30, 4, 32, 48}, TerrainKind::cliff)};
    Id trooper = field.place("trooper", 0, {500, 700})[0];
    std::deque<std::pair<Tick, Command>> sent;
    DirectControl pilot{field.match(), trooper,
                        [this](const Command& command) { sent.emplace_back(field.match().state().tick, command); }};
    MapPosition place;
};

TEST_F(Piloting, TheCameraMovesAtOnceAndTheUnitCatchesUpWithIt) {
    pilot.wish({.way = {0, -1}, .heading = 90});
    play(4, 6);
    EXPECT_NEAR(place.x, 500 + 4 * 2.7, 0.2);
    EXPECT_EQ(place_of(field, trooper).x, 500);
    play(16, 6);
    pilot.wish({.heading = 90});
    play(1, 6);
    EXPECT_NEAR(place.x, 500 + 20 * 2.7, 0.2);
    play(10, 6);
    EXPECT_NEAR(place.x, 500 + 20 * 2.7, 0.2) << "no springing back";
    EXPECT_NEAR(place_of(field, trooper).x, 500 + 20 * 2.7, 1);
}

TEST_F(Piloting, TheCameraStopsAtAWallAsTheUnitDoes) {
    pilot.wish({.way = {1, 0}});
    play(220, 6);
    EXPECT_NEAR(place.x, 30 * tile_side - 2, 2);
    EXPECT_EQ(field.find(trooper)->heading, 0) << "it goes sideways, facing its aim";
}

TEST_F(Piloting, FiresOnlyWhileTheButtonIsHeldAndOnlyNearItsAim) {
    const Id depot = field.place("depot", 1, {656, 704})[0];
    const auto health_after = [&](float heading, bool fires) {
        pilot.wish({.heading = heading, .fires = fires});
        play(40);
        pilot.wish({.heading = heading});
        play(20);
        return field.find(depot)->health;
    };
    EXPECT_EQ(health_after(90, false), 400);
    EXPECT_EQ(health_after(20, true), 400);
    // Three shots, 16 ticks apart, of 7 less 1 for armour.
    EXPECT_EQ(health_after(90, true), 400 - 3 * 6);
}

TEST_F(Piloting, AClickShorterThanATickFiresOnce) {
    const Id depot = field.place("depot", 1, {656, 704})[0];
    pilot.wish({.heading = 90, .fires = true});
    pilot.wish({.heading = 90});
    play(60);
    EXPECT_EQ(field.find(depot)->health, 400 - 6);
}

TEST_F(Piloting, SendsOneCommandHoweverLongATickIsWaitedFor) {
    for (int heading = 0; heading < 50; ++heading) {
        pilot.wish({.heading = static_cast<float>(heading)});
        pilot.send();
    }
    EXPECT_EQ(sent.size(), 1);
}

TEST_F(Piloting, HallucinationsAreNotSteered) {
    const Id seer = field.place("seer", 0, {300, 200})[0];
    field.order(0, {Command::Kind::steer, {seer}, {fine, 0}});
    field.order(0, {.kind = Command::Kind::ability, .units = {seer}, .value = static_cast<int>(Ability::hallucinate)});
    field.play(2);
    EXPECT_EQ(field.find(seer)->doing(), Order::Kind::steer);
    EXPECT_EQ(field.find(seer + 1)->doing(), Order::Kind::none);
}

TEST_F(Piloting, ANearMissCountsButNotOnWhatIsInTheFog) {
    // A worker 100 away is 5 degrees wide to either side, and 4 more are given.
    const Id near = field.place("rigger", 1, {600, 700})[0];
    field.place("rigger", 1, {500, 1300});
    field.lower_fog();
    field.play(12);
    const auto target = [&](int aim) { return aimed_at(field.match().game(), *field.find(trooper), aim, 900); };
    EXPECT_EQ(target(98), field.find(near));
    EXPECT_EQ(target(102), nullptr);
    EXPECT_EQ(target(180), nullptr);
}

TEST_F(Piloting, AfterSteppingOutItFightsByItself) {
    const Id depot = field.place("depot", 1, {656, 704})[0];
    pilot.wish({.way = {0, 1}, .heading = 270});
    play(2);
    pilot.step_out();
    field.order(0, sent.back().second);
    field.play(60);
    EXPECT_LT(field.find(depot)->health, 400);
}

} // namespace
} // namespace craterline::test

#include <gmock/gmock.h>

#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

TileGrid<TerrainKind> long_field() { return TileGrid<TerrainKind>({96, 32}, TerrainKind::grass); }

std::vector<Id> mixed_army(Field& field) {
    std::vector<Id> all;
    for (int y = 360;
         const auto& [kind, count] : {std::pair("tank", 6), {"trooper", 18}, {"buggy", 4}, {"gunship", 4}}) {
        std::ranges::copy(field.place(kind, 0, {200, y}, count, 9, 34), std::back_inserter(all));
        y += 70;
    }
    return all;
}

MapRect extent_of(const Field& field, std::span<const Id> units) {
    MapRect box{INT32_MAX, INT32_MAX, 0, 0};
    for (const Id id : units) {
        const MapPoint at = place_of(field, id);
        box = {std::min(box.left, at.x), std::min(box.top, at.y), std::max(box.right, at.x),
               std::max(box.bottom, at.y)};
    }
    return box;
}

// In map pixels, between any two on the ground; less than 0 where they overlap.
int least_gap(const Field& field, std::span<const Id> units) {
    const Game& game = field.match().game();
    int least = INT32_MAX;
    for (const Id one : units) {
        for (const Id other : units) {
            const Kind& its = game.kind_of(*field.find(one));
            const Kind& others = game.kind_of(*field.find(other));
            if (one == other || its.flies() || others.flies()) { continue; }
            least =
                std::min(least, length(field.find(one)->at - field.find(other)->at) - its.radius() - others.radius());
        }
    }
    return least / fine;
}

bool have_arrived(const Field& field, std::span<const Id> units) {
    return std::ranges::all_of(units, [&](Id id) { return field.find(id)->orders.empty(); });
}

TEST(Marches, KeepAFrontAndTheirSpacingAndAircraftStayWithThem) {
    Field field(usual_rules(), long_field());
    const std::vector<Id> army = mixed_army(field);
    field.order(0, {Asked::attack, army, {2800, 500}});
    field.play(240);
    for (int look = 0; look < 6; ++look) {
        field.play(110);
        const Size size = extent_of(field, army).size();
        EXPECT_LT(size.width, 170) << look;
        EXPECT_GT(size.height, size.width) << look;
        EXPECT_GE(least_gap(field, army), -1) << look;
    }
    // Tanks alone would take 2,500 / 2.5 ticks.
    EXPECT_LT(900 + play_until(field, 900, [&] { return have_arrived(field, army); }), 1000 * 13 / 10);
}

TEST(Marches, EndInRanksWithTheShortWeaponsInFront) {
    Field field(usual_rules(), long_field());
    const std::vector<Id> skitters = field.place("skitter", 0, {200, 500}, 6, 2);
    const std::vector<Id> spitters = field.place("spitter", 0, {280, 500}, 6, 2);
    std::vector<Id> all = skitters;
    all.insert(all.end(), spitters.begin(), spitters.end());
    field.order(0, {Asked::move, all, {1500, 530}});
    field.play(600);
    EXPECT_GT(extent_of(field, skitters).left, extent_of(field, spitters).right);
    EXPECT_GE(least_gap(field, all), 2);
}

TEST(RallyPoints, GatherUnitsWithRoomBetweenThem) {
    Field field(usual_rules(), long_field());
    std::vector<Id> all;
    for (int i = 0; i < 12; ++i) {
        all.push_back(field.place("trooper", 0, {200, 500})[0]);
        field.order(0, {Asked::move, {all.back()}, {400, 500}});
        field.play(30);
    }
    field.play(200);
    EXPECT_GE(least_gap(field, all), 3);
}

TEST(Marches, FlowThroughAChokeAndFormAgain) {
    using enum TerrainKind;
    Field field(usual_rules(), with(with(long_field(), {44, 0, 50, 32}, cliff), {44, 19, 50, 22}, grass));
    const std::vector<Id> army = mixed_army(field);
    field.order(0, {Asked::attack, army, {2800, 500}});
    int longest = 0;
    field.play(120);
    const int ticks = play_until(field, 2000, [&] {
        longest = std::max(longest, extent_of(field, army).size().width);
        return have_arrived(field, army);
    });
    EXPECT_LT(120 + ticks, 1000 * 3 / 2);
    EXPECT_LT(longest, 260);
    EXPECT_GT(extent_of(field, army).size().height, 200);
}

TEST(Marches, LetThoseGoOnWhoCanReachAGoalThatTheRestCannot) {
    Field field(usual_rules(), with(long_field(), {30, 0, 60, 32}, TerrainKind::medium_water));
    const std::vector<Id> army = mixed_army(field);
    field.order(0, {Asked::move, army, {1400, 500}});
    field.play(1400);
    for (const Id id : army) {
        const Locomotion by = field.match().game().kind_of(*field.find(id)).locomotion;
        EXPECT_EQ(distance(place_of(field, id), {1400, 500}) < 150, by == Locomotion::air || by == Locomotion::tracks)
            << id;
    }
}

TEST(Marches, DoNotGoOnWithoutThoseWhoAreHeldUpByAFight) {
    Field field(usual_rules(), long_field());
    const std::vector<Id> army = mixed_army(field);
    const Id aside = field.place("headquarters", 1, {1280, 816})[0];
    field.order(0, {Asked::attack, army, {2800, 500}});
    int longest = 0;
    play_until(field, 1100, [&] {
        longest = std::max(longest, extent_of(field, army).size().width);
        return false;
    });
    EXPECT_EQ(field.find(aside), nullptr);
    EXPECT_LT(longest, 400);
}

TEST(Marches, SpreadIntoAnArcSoThatAllShoot) {
    auto rules = std::make_shared<Rules>(*usual_rules());
    for (Kind& kind : rules->kinds) { kind.health = 30'000; }
    Field field(rules, long_field());
    const std::vector<Id> army = field.place("trooper", 0, {200, 440}, 24, 6);
    field.order(1, {Asked::hold, field.place("warden", 1, {1200, 500})});
    field.order(0, {Asked::attack, army, {2000, 500}});
    field.play(640);
    EXPECT_GE(std::ranges::count_if(army, [&](Id id) { return field.find(id)->action == Action::attack; }), 23);
    EXPECT_GT(extent_of(field, army).size().height, 150);
}

} // namespace
} // namespace craterline::test

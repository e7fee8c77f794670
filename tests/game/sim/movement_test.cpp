#include <gmock/gmock.h>

#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

using enum TerrainKind;

// Map pixels in 48 ticks, straight ahead.
int stride_on(TerrainKind ground, const char* kind) {
    Field field(usual_rules(), with(all_of(), {12, 4, 48, 48}, ground));
    const std::vector<Id> unit = field.place(kind, 0, {12 * 32 - 4, 800});
    if (!field.find(unit[0])) { return -1; }
    field.order(0, {.kind = Asked::steer, .units = unit, .at = {256, 0}});
    field.play(8);
    const MapPoint from = place_of(field, unit[0]);
    field.play(48);
    return place_of(field, unit[0]).x - from.x;
}

void shell(Field& field, MapPoint at, int bomb = 1) { field.order(0, {.kind = Asked::bomb, .at = at, .value = bomb}); }

int scars_of(const Field& field, ScarKind kind) {
    std::set<std::uint32_t> numbers;
    for_each_point(field.match().game().creep.bounds(), [&](TilePoint tile) {
        for (const auto& record : records_of(field.match().game().ground.scars()[tile])) {
            if (record->scar.kind == kind) { numbers.insert(record->number); }
        }
    });
    return static_cast<int>(numbers.size());
}

// Its bombs break the ground and hurt nobody.
std::shared_ptr<const Rules> harmless_bombs() {
    auto rules = std::make_shared<Rules>(*usual_rules());
    for (Bomb& bomb : rules->bombs) { bomb.weapon.splash = 0; }
    return rules;
}

TEST(Speed, IsTheKindsTimesTheTablesPercent) {
    EXPECT_NEAR(stride_on(grass, "trooper"), 48 * 2.7, 1.5);
    EXPECT_NEAR(stride_on(road, "buggy"), 48 * 4.4 * 1.4, 1.5);
}

TEST(Speed, OfPeopleIsBestOnPavingAndWorstOnRocks) {
    for (const TerrainKind paving : {sidewalk, road, cement}) {
        EXPECT_GT(stride_on(paving, "trooper"), stride_on(grass, "trooper"));
    }
    for (const TerrainKind soft : {sand, dirt}) { EXPECT_LT(stride_on(soft, "trooper"), stride_on(grass, "trooper")); }
    EXPECT_LT(2 * stride_on(rocky, "trooper"), stride_on(grass, "trooper"));
}

TEST(Speed, OfTracksSuffersLessThanThatOfWheels) {
    EXPECT_GT(100 * stride_on(mud, "tank") / stride_on(grass, "tank"),
              100 * stride_on(mud, "buggy") / stride_on(grass, "buggy"));
    EXPECT_EQ(stride_on(rocky, "tank"), stride_on(grass, "tank"));
    EXPECT_EQ(stride_on(rocky, "buggy"), 0);
}

TEST(Speed, FallsWithTheDepthOfWater) {
    for (const char* kind : {"trooper", "buggy", "tank"}) {
        EXPECT_THAT(stride_on(shallow_water, kind), AllOf(Gt(0), Lt(stride_on(grass, kind)))) << kind;
        EXPECT_EQ(stride_on(medium_water, kind) > 0, kind == std::string("tank")) << kind;
        EXPECT_EQ(stride_on(deep_water, kind), 0) << kind;
    }
}

TEST(Paths, TakeTheRoadRoundWhenThatIsQuicker) {
    Field field(usual_rules(), with(with(all_of(sand), {4, 14, 44, 21}, road), {6, 16, 42, 21}, sand));
    const Id buggy = field.place("buggy", 0, {160, 650})[0];
    const Id tank = field.place("tank", 0, {160, 720})[0];
    field.order(0, {Asked::move, {buggy}, {1380, 650}});
    field.order(0, {Asked::move, {tank}, {1380, 720}});
    play_until(field, 600, [&] { return place_of(field, buggy).x > 760; });
    EXPECT_EQ(field.match().game().ground.kind(tile_of(field.find(buggy)->at)), road);
    play_until(field, 600, [&] { return place_of(field, tank).x > 760; });
    EXPECT_NEAR(place_of(field, tank).y, 720, 32);
}

TEST(Paths, OfAHundredUnitsAreRepairedWhenTheirChokeIsShelled) {
    // A wall with a near gap and a far one.
    Field field(harmless_bombs(),
                with(with(with(all_of(), {23, 0, 26, 48}, cliff), {23, 15, 26, 18}, grass), {23, 40, 26, 44}, grass));
    const std::vector<Id> tanks = field.place("tank", 0, {100, 300}, 50, 10, 40);
    const std::vector<Id> buggies = field.place("buggy", 0, {100, 540}, 50, 10, 40);
    std::vector<Id> all = tanks;
    all.insert(all.end(), buggies.begin(), buggies.end());
    field.order(0, {Asked::move, all, {1250, 520}});
    field.play(90);
    for (const int y : {15, 16, 17}) { shell(field, {24 * 32 + 16, y * 32 + 16}); }

    std::set<Id> by_far_gap;
    const int ticks = play_until(field, 2400, [&] {
        for (const Id id : all) {
            if (place_of(field, id).y > 38 * 32) { by_far_gap.insert(id); }
        }
        return std::ranges::all_of(all, [&](Id id) { return field.find(id)->orders.empty(); });
    });
    EXPECT_LT(ticks, 2400);
    for (const Id id : all) { EXPECT_LT(distance(place_of(field, id), {1250, 520}), 330) << id; }
    EXPECT_THAT(by_far_gap, AllOf(SizeIs(Ge(30)), IsSubsetOf(buggies)));
}

TEST(Paths, LeadWheelsOutOfACraterOfAnySize) {
    for (const int bomb : {0, 1, 2}) {
        Field field(harmless_bombs(), all_of());
        const std::vector<Id> buggy = field.place("buggy", 0, {720, 720});
        shell(field, {720, 720}, bomb);
        field.play(2);
        ASSERT_EQ(field.match().game().ground.kind(TilePoint{22, 22}), rocky);
        field.order(0, {Asked::move, buggy, {1200, 720}});
        field.play(400);
        EXPECT_LT(distance(place_of(field, buggy[0]), {1200, 720}), 8) << bomb;
    }
}

TEST(Groups, ArriveAndThenStandStill) {
    Field field(usual_rules(), with(all_of(), {20, 10, 24, 30}, cliff));
    const std::vector<Id> group = field.place("trooper", 0, {150, 500}, 80);
    field.order(0, {Asked::move, group, {1200, 640}});
    field.play(900);
    std::vector<MapPoint> places;
    std::ranges::transform(group, std::back_inserter(places), [&](Id id) { return place_of(field, id); });
    field.play(48);
    for (std::size_t i = 0; i < group.size(); ++i) {
        EXPECT_LT(distance(places[i], {1200, 640}), std::hypot(14, 6) * 26 / 2); // six ranks of 14, at 26 each
        EXPECT_EQ(place_of(field, group[i]), places[i]);
    }
}

TEST(Orders, AreFollowedInTurnAndAPatrolComesBack) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> unit = field.place("buggy", 0, {300, 500});
    field.order(0, {Asked::move, unit, {300, 900}});
    field.order(0, {.kind = Asked::patrol, .units = unit, .at = {700, 900}, .queued = true});
    for (const MapPoint goal : {MapPoint{300, 900}, {700, 900}, {300, 900}, {700, 900}}) {
        EXPECT_LT(play_until(field, 130, [&] { return distance(place_of(field, unit[0]), goal) < 32; }), 130);
    }
    field.order(0, {Asked::stop, unit});
    field.play(30);
    EXPECT_LT(distance(place_of(field, unit[0]), {700, 900}), 32);
}

TEST(Steering, SlidesAlongAWall) {
    Field field(usual_rules(), with(all_of(), {20, 4, 24, 48}, cliff));
    const std::vector<Id> unit = field.place("trooper", 0, {620, 500});
    field.order(0, {.kind = Asked::steer, .units = unit, .at = {181, 181}});
    field.play(100);
    EXPECT_THAT(place_of(field, unit[0]).x, AllOf(Gt(630), Lt(640)));
    EXPECT_NEAR(place_of(field, unit[0]).y, 500 + 100 * 2.7 * 0.707, 3);
}

TEST(Monsters, CrushPeopleUprootTreesThrowCarsAndLeaveFootprints) {
    Field field(usual_rules(), all_of(dirt));
    const Id tree = field.place("tree", 0, {720, 720})[0];
    const Id person = field.place("person", 0, {800, 720})[0];
    const Id car = field.place("car", 0, {880, 720})[0];
    const Id monster = field.place("behemoth", 0, {560, 720})[0];
    State state = field.match().state();
    std::ranges::find(state.entities, monster, &Entity::id)->orders = {{Order::Kind::move, spot_of({1000, 720})}};
    field.resume_from(state);

    bool car_flew = false;
    play_until(field, 220, [&] {
        car_flew = car_flew || (field.find(car) != nullptr && place_of(field, car).x > 950);
        return false;
    });
    EXPECT_TRUE(car_flew);
    for (const Id victim : {tree, person, car}) { EXPECT_EQ(field.find(victim), nullptr); }
    EXPECT_EQ(scars_of(field, ScarKind::blood), 1);
    EXPECT_EQ(scars_of(field, ScarKind::crater), 2);
    EXPECT_GE(scars_of(field, ScarKind::footprint), 5);
}

TEST(Fire, LeavesBurnsThatDoNotBreakTheGround) {
    Field field(usual_rules(), all_of());
    field.order(0, {Asked::bombard, field.place("buggy", 0, {600, 720}), {720, 720}});
    field.play(100);
    EXPECT_GT(scars_of(field, ScarKind::burn), 2);
    EXPECT_EQ(field.match().game().ground.kind(TilePoint{22, 22}), grass);
}

} // namespace
} // namespace craterline::test

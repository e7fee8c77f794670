// What each faction has of its own, and what the second tier adds.
#include <gmock/gmock.h>

#include "support/fields.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

constexpr int dig_in = static_cast<int>(Ability::siege);

void wound(Field& field, Id id, int health, int shields = 0) {
    State state = field.match().state();
    Entity& entity = *std::ranges::find(state.entities, id, &Entity::id);
    entity.health = health;
    entity.shields = shields;
    entity.hurt_at = state.tick;
    field.resume_from(std::move(state));
}

TEST(SecondTier, WaitsForItsBuilding) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> factory = field.place("factory", 0, {640, 656});
    field.order(0, {Asked::train, factory, {}, 0, kind_named("walker")});
    EXPECT_THAT(refusals_after(field, 1), ElementsAre(Refusal::needs_building));
    field.place("arsenal", 0, {880, 656});
    field.order(0, {Asked::train, factory, {}, 0, kind_named("walker")});
    EXPECT_THAT(refusals_after(field, rules_of("walker").ticks + 2), IsEmpty());
    EXPECT_EQ(count_of(field.match(), "walker", 0), 1);
}

TEST(Upgrades, AreResearchedOnceAndCountForFightersThatAreAlreadyThere) {
    Field field(usual_rules(), all_of());
    field.place("factory", 0, {200, 400});
    const std::vector<Id> arsenal = field.place("arsenal", 0, {400, 400});
    field.place("trooper", 0, {900, 900});
    const int rounds = kind_named("hardened_rounds");
    for (int i = 0; i < 2; ++i) { field.order(0, {Asked::train, arsenal, {}, 0, rounds}); }
    EXPECT_THAT(refusals_after(field, rules_of("hardened_rounds").ticks + 2), ElementsAre(Refusal::researched));
    const Id target = field.place("rigger", 1, {1000, 900})[0];
    play_until(field, 60, [&] { return field.find(target)->health < 50; });
    EXPECT_EQ(50 - field.find(target)->health, rules_of("trooper").weapon.damage + 2);
}

TEST(Repair, MendsMachinesForCrystalsAndNotPeople) {
    Field field(usual_rules(), all_of());
    const Id tank = field.place("tank", 0, {700, 700})[0];
    const Id trooper = field.place("trooper", 0, {700, 900})[0];
    wound(field, tank, 100);
    wound(field, trooper, 10);
    const int before = field.match().state().side[0].ore;
    field.order(0, {Asked::use, field.place("rigger", 0, {640, 700}), {}, tank});
    field.order(0, {Asked::use, field.place("rigger", 0, {640, 900}), {700, 900}, trooper});
    field.play(400);
    EXPECT_EQ(field.find(tank)->health, rules_of("tank").health);
    EXPECT_EQ(field.find(trooper)->health, 10);
    EXPECT_THAT(before - field.match().state().side[0].ore, AllOf(Gt(10), Lt(rules_of("tank").ore / 2)));
}

TEST(DiggingIn, ReachesFurtherCratersTheGroundAndEndsWithAMove) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> tank = field.place("tank", 0, {400, 720});
    const Id target = field.place("headquarters", 1, {800, 720})[0];
    field.order(0, {Asked::hold, tank});
    field.order(0, {Asked::ability, tank, {}, 0, dig_in});
    EXPECT_THAT(refusals_after(field, 100), ElementsAre(Refusal::needs_building));
    EXPECT_EQ(field.find(target)->health, rules_of("headquarters").health);

    field.place("arsenal", 0, {400, 400});
    field.order(0, {Asked::ability, tank, {}, 0, dig_in});
    field.play(700);
    EXPECT_EQ(count_of(field.match(), "howitzer", 0), 1);
    EXPECT_LT(field.find(target)->health, rules_of("headquarters").health - 300);
    EXPECT_THAT(records_of(field.match().game().ground.scars()[TilePoint{25, 22}]), Not(IsEmpty()));

    field.order(0, {Asked::move, tank, {200, 720}});
    field.play(200);
    EXPECT_EQ(count_of(field.match(), "tank", 0), 1);
    EXPECT_LT(distance(place_of(field, tank[0]), {200, 720}), 8);
}

TEST(DiggingIn, HitsNothingCloseHoweverItIsTold) {
    for (const Asked how : {Asked::attack, Asked::bombard, Asked::steer}) {
        Field field(usual_rules(), all_of());
        const std::vector<Id> gun = field.place("howitzer", 0, {700, 720});
        const Id close = field.place("grubber", 1, {750, 720})[0];
        field.order(0, how == Asked::steer ? Command{how, gun, {}, 1, 90} : Command{how, gun, {750, 720}, close});
        field.play(200);
        ASSERT_NE(field.find(close), nullptr);
        EXPECT_EQ(field.find(close)->hurt_at, 0);
    }
}

TEST(Craters, ShelterThoseOnFoot) {
    for (const auto& [ground, percent] : {std::pair(TerrainKind::grass, 100), {TerrainKind::rocky, 70}}) {
        Field field(usual_rules(), all_of(ground));
        field.place("tank", 0, {600, 720});
        const Id target = field.place("grubber", 1, {760, 720})[0];
        play_until(field, 100, [&] { return field.find(target)->health < 50; });
        EXPECT_EQ(50 - field.find(target)->health, rules_of("tank").weapon.damage * percent / 100);
    }
}

TEST(Creep, SpreadsUnderAFloaterAndHealsAndHurriesItsOwn) {
    Field field(usual_rules(), all_of());
    field.place("floater", 0, {720, 720});
    field.play(900);
    const Id on = field.place("gorehorn", 0, {640, 720})[0];
    const Id off = field.place("gorehorn", 0, {640, 1200})[0];
    for (const Id id : {on, off}) { wound(field, id, 100); }
    field.play(120 + 240);
    EXPECT_NEAR(field.find(on)->health, 100 + 10 + 20 * 4, 4);
    EXPECT_NEAR(field.find(off)->health, 100 + 360.0 / 48, 1);
    for (const Id id : {on, off}) { field.order(0, {.kind = Asked::steer, .units = {id}, .at = {256, 0}}); }
    field.play(40);
    EXPECT_NEAR(place_of(field, on).x - 640, 1.25 * (place_of(field, off).x - 640), 3);
}

TEST(Shields, ComeBackQuicklyOnlyOutOfTheFight) {
    Field field(usual_rules(), all_of());
    const Id avatar = field.place("avatar", 0, {720, 720})[0];
    wound(field, avatar, 40);
    field.play(120);
    EXPECT_NEAR(field.find(avatar)->shields, 120.0 / 16, 1);
    field.play(160);
    EXPECT_NEAR(field.find(avatar)->shields, 120.0 / 16 + 10 * 5, 1);
}

TEST(WarpingIn, BringsAFighterToARallyPointInAFieldAndToNoOther) {
    for (const bool has_field : {false, true}) {
        Field field(usual_rules(), all_of(), {}, {2, 2});
        const std::vector<Id> portal = field.place("portal", 0, {240, 400});
        field.place("obelisk", 0, has_field ? MapPoint{1216, 1216} : MapPoint{416, 416});
        field.order(0, {Asked::use, portal, {1300, 1300}});
        field.order(0, {Asked::train, portal, {}, 0, kind_named("warden")});
        field.play(rules_of("warden").ticks + 4);
        EXPECT_EQ(distance(place_of(field, field.match().state().last_id), {1300, 1300}) < 40, has_field);
    }
}

TEST(Refineries, PutTheirBuilderOnGas) {
    for (const auto& [base, worker, refinery] :
         {std::tuple("headquarters", "rigger", "refinery"), {"nest", "grubber", "tap"}, {"sanctum", "mote", "font"}}) {
        Field field(usual_rules(), all_of());
        field.place(base, 0, {640, 656});
        field.place("vent", 0, {640, 864});
        const int before = field.match().state().side[0].gas;
        field.order(0, {Asked::build, field.place(worker, 0, {640, 760}), {640, 864}, 0, kind_named(refinery)});
        field.play(rules_of(refinery).ticks + 240);
        EXPECT_GT(field.match().state().side[0].gas, before) << refinery;
    }
}

} // namespace
} // namespace craterline::test

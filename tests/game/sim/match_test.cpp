#include <gmock/gmock.h>

#include "game/sim/state_check.hpp"
#include "support/fields.hpp"
#include "support/property.hpp"

namespace craterline::test {
namespace {

using namespace sim;
using namespace testing;

constexpr Tick half_an_hour = 30 * 60 * ticks_a_second;

Snapshot seen_in(const Field& field, PlayerId player) {
    return seen_by(field.match().frame(), player, field.match().frame().tick);
}

int covered_tiles(const Field& field) {
    return static_cast<int>(std::ranges::count(field.match().game().creep.values(), 1));
}

TEST(Economy, GathersWhatLeavesTheCrystals) {
    Field field(usual_rules(), all_of());
    field.place("headquarters", 0, {640, 656});
    const Id crystals = field.place("crystals", 0, {640, 848})[0];
    const int before = field.match().state().side[0].ore;
    field.order(0, {Asked::use, field.place("rigger", 0, {640, 760}), {}, crystals});
    play_until(field, 2000, [&] { return field.match().state().side[0].ore == before + 5 * 8; });
    EXPECT_EQ(field.find(crystals)->amount, 1500 - 5 * 8);
}

TEST(Economy, BuildsTrainsInTurnAndSendsToTheRallyPoint) {
    Field field(usual_rules(), all_of());
    const int before = field.match().state().side[0].ore;
    field.order(0, {Asked::build, field.place("rigger", 0, {500, 700}), {640, 656}, 0, kind_named("factory")});
    EXPECT_NEAR(play_until(field, 900, [&] { return count_of(field.match(), "factory", 0) == 1; }), 660 + 20, 20);
    const Id factory = field.match().state().last_id;
    field.order(0, {Asked::use, {factory}, {900, 900}});
    for (const char* kind : {"trooper", "tank", "buggy"}) {
        field.order(0, {.kind = Asked::train, .units = {factory}, .value = kind_named(kind)});
    }
    field.order(0, {.kind = Asked::cancel, .units = {factory}, .value = 1});
    EXPECT_NEAR(play_until(field, 900, [&] { return count_of(field.match(), "buggy", 0) == 1; }), 200 + 305, 2);
    field.play(200);
    EXPECT_EQ(field.match().state().side[0].ore, before - 150 - 50 - 100);
    EXPECT_LT(distance(place_of(field, factory + 2), {900, 900}), 60);
}

TEST(Economy, ABuildingThatGrowsByItselfIsCancelledOnlyOnce) {
    Field field(usual_rules(), all_of(), {}, {1, 1});
    field.place("bladder", 0, {720, 720});
    field.play(1100);
    const int before = field.match().state().side[0].ore;
    field.order(0, {Asked::build, field.place("grubber", 0, {820, 800}), {720, 816}, 0, kind_named("brooder")});
    play_until(field, 300, [&] { return field.match().state().side[0].ore == before - 125; });
    const Id brooder = field.match().state().last_id;
    ASSERT_GT(field.find(brooder)->ticks_left, 0);
    for (int i = 0; i < 2; ++i) {
        field.order(0, {.kind = Asked::cancel, .units = {brooder}, .value = -1});
        field.play(1);
        EXPECT_EQ(field.find(brooder), nullptr);
        EXPECT_EQ(field.match().state().side[0].ore, before - 125 + 125 * 3 / 4);
    }
}

TEST(State, MakesNoSenseWithACountThatCouldOverflow) {
    const Field field(usual_rules(), all_of());
    State state = field.match().state();
    const auto is_taken = [&] { return makes_sense(state, field.match().rules(), {48 * 32, 48 * 32}); };
    Side& side = state.side[1];
    Entity& base = state.entities.front();
    for (int* count :
         {&side.ore, &side.gas, &side.gathered, &side.made, &side.lost, &side.plan.waves, &side.plan.wave_strength,
          &side.plan.trained, &base.stride, &base.route.stalls, &base.route.checked, &base.route.checkpoint.x}) {
        EXPECT_TRUE(is_taken());
        const int sound = std::exchange(*count, std::numeric_limits<int>::max());
        EXPECT_FALSE(is_taken());
        *count = sound;
    }
}

TEST(Economy, SaysWhyItRefuses) {
    Field field(usual_rules(), with(all_of(), {30, 30, 34, 34}, TerrainKind::shallow_water), {}, {1, 1});
    const std::vector<Id> brooder = field.place("brooder", 0, {400, 400});
    field.place("gland", 0, {400, 600});
    for (int i = 0; i < 5; ++i) { field.order(0, {Asked::train, brooder, {}, 0, kind_named("gorehorn")}); }
    EXPECT_THAT(refusals_after(field, 1), ElementsAre(Refusal::supply));
    const std::vector<Id> worker = field.place("grubber", 0, {900, 900});
    for (const auto& [kind, at, why] : {std::tuple("thorn", MapPoint{900, 800}, Refusal::needs_creep),
                                        std::tuple("tap", MapPoint{900, 800}, Refusal::needs_vent),
                                        std::tuple("nest", MapPoint{1000, 1000}, Refusal::bad_ground)}) {
        field.order(0, {Asked::build, worker, at, 0, kind_named(kind)});
        EXPECT_THAT(refusals_after(field, 80), ElementsAre(why)) << kind;
    }
}

TEST(Creep, SpreadsAndRecedes) {
    Field field(usual_rules(), all_of());
    field.place("bladder", 0, {720, 720});
    field.play(100);
    const int early = covered_tiles(field);
    field.play(1000);
    EXPECT_THAT(early, AllOf(Gt(0), Lt(60)));
    EXPECT_NEAR(covered_tiles(field), 3.14 * 7 * 7 * 4 / 5, 8);
    field.order(0, {.kind = Asked::bomb, .at = {720, 720}, .value = 2});
    field.play(2400);
    EXPECT_EQ(covered_tiles(field), 0);
}

TEST(Weapons, HitOnlyWhatTheyAreMadeFor) {
    for (const auto& [kind, hits_air] : {std::pair("tank", false), std::pair("trooper", true)}) {
        Field field(usual_rules(), all_of());
        field.place(kind, 0, {600, 720});
        const Id flyer = field.place("gunship", 1, {700, 720})[0];
        field.play(30);
        EXPECT_EQ(field.find(flyer)->health < rules_of("gunship").health, hits_air) << kind;
    }
}

TEST(Weapons, SplashTheTargetsNeighboursAndATurretFiresOnTheMove) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> workers = field.place("rigger", 1, {700, 900}, 2, 2, 22);
    const std::vector<Id> tank = field.place("tank", 0, {560, 720});
    field.order(0, {Asked::move, tank, {1000, 720}});
    play_until(field, 100, [&] { return field.find(workers[0])->health < 50; });
    EXPECT_THAT((std::array{field.find(workers[0])->health, field.find(workers[1])->health}),
                UnorderedElementsAre(50 - 38, 50 - 19));
    EXPECT_NEAR(field.find(tank[0])->heading, 90, 5);
    EXPECT_GT(field.find(tank[0])->aim, 120);
}

TEST(HighGround, HidesWhatIsOnItAndSpoilsShotsFromBelow) {
    Field field(usual_rules(), all_of(), with<std::uint8_t>(TileGrid<std::uint8_t>({48, 48}), {20, 8, 48, 48}, 1));
    const Id above = field.place("depot", 1, {23 * 32 + 16, 704})[0];
    const Id below = field.place("trooper", 0, {590, 704})[0];
    Field lit(usual_rules(), all_of(), with<std::uint8_t>(TileGrid<std::uint8_t>({48, 48}), {20, 8, 48, 48}, 1));
    const Id target = lit.place("headquarters", 1, {23 * 32, 720})[0];
    lit.place("trooper", 0, {590, 704});
    lit.play(200 * rules_of("trooper").weapon.cooldown);
    EXPECT_NEAR(1400 - lit.find(target)->health, 200 * 6 * 0.7, 100);

    field.lower_fog();
    field.play(60);
    EXPECT_EQ(seen_in(field, 0).unit(above), nullptr);
    EXPECT_NE(seen_in(field, 1).unit(below), nullptr);
}

TEST(Cloak, ProtectsUntilADetectorIsNear) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> glaive = field.place("glaive", 1, {700, 720});
    field.order(1, {.kind = Asked::ability, .units = glaive, .value = static_cast<int>(Ability::cloak)});
    field.order(1, {Asked::steer, glaive});
    field.place("trooper", 0, {620, 720});
    field.play(100);
    EXPECT_EQ(field.find(glaive[0])->shields, 70);
    EXPECT_EQ(seen_in(field, 0).unit(glaive[0]), nullptr);
    field.place("sentry", 0, {620, 820});
    field.play(40);
    EXPECT_LT(field.find(glaive[0])->shields, 70);
    EXPECT_NE(seen_in(field, 0).unit(glaive[0]), nullptr);
}

TEST(Hallucinations, FoolOnlyTheEnemyDoNoHarmAndFade) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> seer = field.place("seer", 0, {400, 720});
    field.order(0, {.kind = Asked::ability, .units = seer, .value = static_cast<int>(Ability::hallucinate)});
    field.play(2);
    const Id copy = field.match().state().last_id;
    EXPECT_TRUE(seen_in(field, 0).unit(copy)->hallucination);
    EXPECT_FALSE(seen_in(field, 1).unit(copy)->hallucination);
    const Id depot = field.place("depot", 1, {1000, 720})[0];
    field.order(0, {Asked::attack, {copy}, {}, depot});
    field.play(300);
    EXPECT_EQ(field.find(copy)->action, Action::attack);
    EXPECT_EQ(field.find(depot)->health, 400);
    field.play(60);
    EXPECT_EQ(count_of(field.match(), "seer", 0), 1);
}

TEST(Commands, MoveNothingOfAnothersAndAnyBytesLeaveASoundState) {
    Field field(usual_rules(), all_of());
    const std::vector<Id> tank = field.place("tank", 1, {1200, 1200});
    for (const char* kind : {"rigger", "factory", "seer", "buggy"}) {
        field.place(kind, 0, {200 + 60 * kind_named(kind) % 500, 500});
    }
    field.lower_fog();
    field.order(0, {Asked::move, tank, {100, 1200}});
    field.play(20);
    EXPECT_EQ(place_of(field, tank[0]), (MapPoint{1200, 1200}));
    check_property(
        [&](const ByteBuffer& noise, int x, int y, int value) {
            field.match().submit(0, noise);
            field.order(0, {static_cast<Asked>(*rc::gen::inRange(0, 20)),
                            {1, 2, 3, 4, 5, 6, 7},
                            {x, y},
                            *rc::gen::inRange(-1, 9),
                            *rc::gen::element(value, value % 50),
                            x % 2 == 0});
            field.play(2);
            RC_ASSERT(makes_sense(field.match().state(), field.match().rules(), {48 * 32, 48 * 32}));
        },
        400);
}

std::unique_ptr<Match> played(std::uint32_t seed, std::array<Level, most_sides> levels, Tick ticks) {
    auto match = must(new_game({std::string(generated_map_names[seed % 3]), seed, {}, levels}, built_in_data()));
    while (match->state().tick < ticks && match->state().winner == undecided) { match->step(); }
    return match;
}

// The sanitizers' build is clang's, and the other is g++'s. It moves when the rules or the simulation do.
TEST(FixedGame, HasTheSameHashFromEveryCompiler) {
    EXPECT_EQ(played(2, {Level::hard, Level::normal}, 8000)->hash(), 10358562992304533508U);
}

TEST(TheComputer, ResignsOnlyWhenItCanMakeNoWorker) {
    for (const int ore : {49, 50}) {
        auto rules = std::make_shared<Rules>(*usual_rules());
        rules->first_workers = 0;
        rules->first_ore = ore;
        Match match(rules, generate_map(0, 1), {.levels = {Level::idle, Level::normal}});
        for (int tick = 0; tick < 400; ++tick) { match.step(); }
        EXPECT_EQ(match.state().side[1].resigned, ore < 50);
    }
}

TEST(Teams, ShareSightSpareEachOtherAndWinTogether) {
    Match match(usual_rules(), generate_map(0, 5),
                {.levels = {Level::idle, Level::idle, Level::idle, Level::idle},
                 .seed = 5,
                 .players = 4,
                 .teams = {1, 2, 1, 2}});
    const auto sees_home = [&](PlayerId player, PlayerId other) {
        return (match.game().visible[tile_of(match.state().side[other].home)] & mask_of(player)) != 0;
    };
    EXPECT_TRUE(sees_home(0, 2));
    EXPECT_FALSE(sees_home(0, 1) || sees_home(0, 3));
    const auto worker_of = [&](PlayerId player) {
        return std::ranges::find_if(match.state().entities,
                                    [&](const Entity& entity) {
                                        return entity.owner == player &&
                                               match.game().kind_of(entity).role == Role::worker;
                                    })
            ->id;
    };
    match.submit(0, encode({Asked::use, {worker_of(0)}, pixel_of(match.state().side[2].home), worker_of(2)}));
    match.submit(1, encode({Asked::resign}));
    for (int i = 0; i < 2; ++i) { match.step(); }
    EXPECT_EQ(match.state().entity(worker_of(0))->doing(), Order::Kind::move);
    EXPECT_EQ(match.state().winner, undecided);
    EXPECT_EQ(std::ranges::count(match.state().entities, 1, &Entity::owner), 0);
    match.submit(3, encode({Asked::resign}));
    match.step();
    EXPECT_EQ(match.state().winner, 0);
}

void strike_off_what_is_in_use(const Match& match, std::set<std::string>& unused) {
    for (const Entity& entity : match.state().entities) {
        const Kind& kind = match.game().kind_of(entity);
        const bool tends = entity.action == Action::build && !entity.orders.empty();
        const Entity* const tended = tends ? match.state().entity(entity.orders[0].target) : nullptr;
        unused.erase(kind.traits.name);
        if (tended != nullptr && !match.game().kind_of(*tended).stands()) { unused.erase("repair"); }
        if (!kind.stands() && entity.ticks_left > 30) { unused.erase("far warp"); }
    }
}

TEST(SlowTournament, TheComputerUsesAllThatTheRulesOffer) {
    std::set<std::string> unused{"howitzer", "repair", "far warp"};
    for (const Kind& maker : usual_rules()->kinds) {
        for (const int kind : maker.makes) { unused.insert(usual_rules()->kinds[kind].traits.name); }
    }
    for (int game = 0; game < 6; ++game) {
        Match match(usual_rules(), generate_map(game % 3, game),
                    {{game % 3, (game + 1) % 3}, {Level::normal, Level::normal}, 1U + game});
        while (match.state().winner == undecided && match.state().tick < half_an_hour) {
            match.step();
            if (match.state().tick % 24 == 0) { strike_off_what_is_in_use(match, unused); }
        }
        for (const Side& side : match.state().side) {
            for (const int upgrade : side.upgrades) { unused.erase(usual_rules()->kinds[upgrade].traits.name); }
        }
    }
    EXPECT_THAT(unused, IsEmpty());
}

TEST(SlowTournament, GamesEndAndEveryFactionWinsSome) {
    std::array<int, 3> wins_against_others{};
    int ended = 0;
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        const auto match = played(seed, {Level::normal, Level::normal}, half_an_hour);
        const State& end = match->state();
        if (end.winner < 0) { continue; }
        ++ended;
        wins_against_others[end.side[end.winner].faction] += end.side[0].faction != end.side[1].faction ? 1 : 0;
    }
    EXPECT_GE(ended, 18);
    EXPECT_THAT(wins_against_others, Each(Gt(0)));
}

TEST(SlowTournament, TheHardestLevelBeatsTheEasiest) {
    int wins = 0;
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        const int hard = static_cast<int>(seed % 2);
        std::array<Level, most_sides> levels{Level::easy, Level::easy};
        levels[hard] = Level::hard;
        wins += played(seed, levels, half_an_hour)->state().winner == hard ? 1 : 0;
    }
    EXPECT_GE(wins, 18);
}

} // namespace
} // namespace craterline::test

#include <random>
#include <set>

#include "scene/kd_tree.hpp"
#include "support/pictures.hpp"
#include "support/property.hpp"
#include "support/worlds.hpp"

namespace craterline::test {
namespace {

// High ground from tile 20 eastwards.
Terrain with_plateau() {
    TileGrid<std::uint8_t> levels({48, 32});
    for_each_point(TileRect{20, 0, 48, 32}, [&](TilePoint tile) { levels[tile] = 1; });
    return terrain_from_tiles(TileGrid<TerrainKind>(levels.size()), levels);
}

std::optional<Presence> presence_of(const Snapshot& seen, UnitId id) {
    const auto found = std::ranges::find(seen.units, id, &SeenUnit::id);
    return found == seen.units.end() ? std::nullopt : std::optional(found->presence);
}

} // namespace

TEST(Sight, IsADiscThatLeavesExploredGroundBehind) {
    TestGame game;
    game.report(0, {game.unit(1, "trooper", 0, on_tile(10, 10))});
    game.report(1, {game.unit(1, "trooper", 0, on_tile(30, 10))});
    const Snapshot seen = game.seen(0);
    for_each_point(seen.sight.bounds(), [&](TilePoint tile) {
        const double now = std::hypot(tile.x - 30, tile.y - 10);
        const double before = std::hypot(tile.x - 10, tile.y - 10);
        if (now <= 4) { EXPECT_EQ(seen.sight[tile], TileSight::visible) << tile; }
        if (before <= 4) { EXPECT_EQ(seen.sight[tile], TileSight::explored) << tile; }
        if (std::min(now, before) >= 6) { EXPECT_EQ(seen.sight[tile], TileSight::unexplored) << tile; }
    });
    EXPECT_EQ(game.seen(2).sight, seen.sight) << "player 2 shares that sight";
    EXPECT_EQ(std::ranges::count(game.seen(1).sight.values(), TileSight::unexplored), 48 * 32);
}

TEST(Sight, ThatIsKeptUpToDateIsThatOfANewGame) {
    std::mt19937 dice(2);
    const auto roll = [&](int sides) { return static_cast<int>(dice() % sides); };
    TestGame game(with_plateau());
    for (Tick tick = 0; tick < 60; ++tick) {
        TestGame fresh(with_plateau());
        std::vector<UnitReport> units;
        for (int id = 0; id < 12; ++id) {
            const MapPoint at{id * 130 - 40 + tick * (id % 5), id * 83 + (id % 4 == 0 ? roll(400) : 0)};
            if (roll(8) > 0) {
                units.push_back(game.unit(id, roll(9) == 0 ? "gunship" : "trooper", roll(12) == 0 ? neutral : id % 2,
                                          position_of(at)));
            }
        }
        game.report(tick, units);
        fresh.report(0, units);
        ASSERT_EQ(game.frame().visible, fresh.frame().visible) << tick;
    }
}

TEST(Sight, OnOpenGroundIsTheDiscThatTracingGives) {
    Terrain far_wall = flat_terrain();
    far_wall.cells[{191, 127}].blocks_sight = true;
    for (int range = 1; range < 12 * tile_side; range += 17) {
        std::array games{TestGame(), TestGame(far_wall)};
        for (TestGame& game : games) {
            UnitReport unit = game.unit(1, "trooper", 0, on_tile(3, 8));
            unit.sight = range;
            game.report(0, {unit});
        }
        EXPECT_EQ(games[0].frame().visible, games[1].frame().visible) << range;
    }
}

TEST(Sight, StopsAtHighGroundButNotFromItOrFromTheAir) {
    TestGame game(with_plateau());
    game.report(0, {game.unit(1, "trooper", 0, on_tile(18, 5)), game.unit(2, "trooper", 1, on_tile(21, 5)),
                    game.unit(3, "gunship", 0, on_tile(18, 25)), game.unit(4, "trooper", 1, on_tile(21, 25))});
    EXPECT_EQ(game.seen(0).unit(2), nullptr);
    EXPECT_NE(game.seen(1).unit(1), nullptr);
    EXPECT_NE(game.seen(0).unit(4), nullptr);
}

TEST(Sight, GivenByTheSimulationReplacesTheComputedOneForGood) {
    TestGame game;
    const std::vector units{game.unit(1, "trooper", 0, on_tile(5, 5)), game.unit(2, "trooper", 1, on_tile(6, 5)),
                            game.unit(3, "trooper", 1, on_tile(40, 20))};
    game.report(0, units);
    game.report({.tick = 1, .vision = std::vector<TileChange>{{{40, 20}, mask_of(0)}}});
    game.report(2, units);
    const Snapshot seen = game.seen(0);
    EXPECT_EQ(std::ranges::count(seen.sight.values(), TileSight::visible), 1);
    EXPECT_NE(seen.unit(1), nullptr) << "a player always sees their own";
    EXPECT_EQ(seen.unit(2), nullptr);
    EXPECT_NE(seen.unit(3), nullptr);
}

TEST(Memory, KeepsABuildingAsLastSeenUntilItsPlaceIsSeenAgain) {
    TestGame game;
    UnitReport depot = game.unit(9, "depot", 1, on_tile(12, 10));
    const UnitReport near = game.unit(1, "trooper", 0, on_tile(9, 10));
    const UnitReport far = game.unit(1, "trooper", 0, on_tile(40, 10));
    game.report(0, {near, game.unit(5, "trooper", 1, on_tile(11, 10)), depot});
    depot.health = 0.2F;
    game.report(10, {far, game.unit(5, "trooper", 1, on_tile(11, 10)), depot});
    EXPECT_EQ(presence_of(game.seen(0), 9), Presence::remembered);
    EXPECT_EQ(game.seen(0).units.back().health, 1);
    EXPECT_EQ(presence_of(game.seen(0), 5), std::nullopt) << "only buildings are remembered";

    game.report({.tick = 20, .units = std::vector{far}, .deaths = {9}});
    game.report(500, {far});
    EXPECT_EQ(presence_of(game.seen(0), 9), Presence::remembered);
    EXPECT_EQ(presence_of(game.seen(1), 9), std::nullopt) << "its owner knows";
    game.report(510, {near});
    EXPECT_EQ(presence_of(game.seen(0), 9), std::nullopt);
}

TEST(Memory, KeepsCreepAsLastSeen) {
    TestGame game;
    game.report({.tick = 0, .units = std::vector{game.unit(1, "trooper", 0, on_tile(5, 5))}, .creep = {{{6, 5}, 1}}});
    game.report({.tick = 1,
                 .units = std::vector{game.unit(1, "trooper", 0, on_tile(40, 5))},
                 .creep = {{{6, 5}, 0}, {{7, 5}, 1}}});
    EXPECT_EQ((game.seen(0).creep[{6, 5}]), 1);
    EXPECT_EQ((game.seen(0).creep[{7, 5}]), 0);
    EXPECT_EQ((game.seen().creep[{6, 5}]), 0);
    EXPECT_EQ((game.seen().creep[{7, 5}]), 1);
}

TEST(Detection, TurnsAShimmerIntoAUnitAndFindsTheBurrowed) {
    TestGame game;
    std::vector units{game.unit(1, "trooper", 0, on_tile(5, 5)), game.unit(2, "trooper", 1, on_tile(6, 5)),
                      game.unit(3, "trooper", 1, on_tile(7, 5)), game.unit(4, "radar", 0, on_tile(30, 5))};
    units[1].cloaked = units[2].burrowed = true;
    game.report(0, units);
    EXPECT_EQ(presence_of(game.seen(0), 2), Presence::undetected);
    EXPECT_EQ(presence_of(game.seen(0), 3), std::nullopt);
    EXPECT_EQ(presence_of(game.seen(1), 3), Presence::plain);
    units[3].at = on_tile(11, 5);
    game.report(1, units);
    EXPECT_EQ(presence_of(game.seen(0), 2), Presence::plain);
    EXPECT_EQ(presence_of(game.seen(0), 3), Presence::plain);
}

TEST(Motion, IsInterpolatedBetweenTicksTheShortWayRoundUnlessItJumps) {
    TestGame game;
    std::vector from{game.unit(1, "trooper", 0, {100, 100}), game.unit(2, "trooper", 0, {100, 100}),
                     game.unit(3, "trooper", 0, {100, 100})};
    std::vector to{game.unit(1, "trooper", 0, {180, 60}), game.unit(2, "trooper", 0, {500, 500}),
                   game.unit(3, "trooper", 0, {60, 100})};
    from[0].heading = 350;
    to[0].heading = 30;
    to[1].jump = true;
    game.report(8, from);
    game.world().expect({.tick = 11, .effects = {{game.type("spark"), {900, 900}}}});
    game.world().expect({.tick = 16, .units = to});
    game.world().look_ahead();
    EXPECT_EQ(game.seen().unit(3)->stance.heading, 180) << "a tick shows nothing of the next";
    EXPECT_EQ(game.seen().unit(3)->action, Action::idle);
    game.world().play_next();

    const Snapshot seen = game.seen({}, 3);
    EXPECT_EQ(seen.unit(1)->stance.at, (MapPosition{160, 70}));
    EXPECT_EQ(std::fmod(seen.unit(1)->stance.heading, 360), 20);
    EXPECT_EQ(seen.unit(2)->stance.at, (MapPosition{100, 100}));
    EXPECT_EQ(seen.unit(2)->action, Action::idle);
    EXPECT_EQ(seen.unit(3)->stance.heading, 270) << "with no heading given, it faces the way it goes";
    EXPECT_EQ(seen.unit(3)->action, Action::move);
    EXPECT_EQ(seen.unit(3)->action_age, 6);

    game.world().play_next();
    EXPECT_EQ(game.seen().unit(3)->stance.heading, 270);
    EXPECT_EQ(game.seen().unit(3)->action_age, 8);
}

TEST(Motion, OfAnEnemyIsShownOnlyToAPlaceInSight) {
    TestGame game;
    const UnitReport own = game.unit(1, "trooper", 0, on_tile(5, 5));
    game.report(0, {own, game.unit(2, "trooper", 1, on_tile(6, 5)), game.unit(3, "trooper", 1, on_tile(6, 5))});
    game.world().expect({.tick = 10,
                         .units = std::vector{own, game.unit(2, "trooper", 1, on_tile(8, 5)),
                                              game.unit(3, "trooper", 1, on_tile(30, 5))}});
    game.world().look_ahead();
    EXPECT_EQ(game.seen(0, 5).unit(2)->stance.at, on_tile(7, 5));
    EXPECT_EQ(game.seen(0, 5).unit(3)->stance.at, on_tile(6, 5));
    EXPECT_EQ(game.seen(1, 5).unit(3)->stance.at, on_tile(18, 5));
}

TEST(KdTree, FindsWhatAWalkOverEveryItemFinds) {
    check_property([](unsigned seed) {
        std::mt19937 dice(seed);
        const auto below = [&](unsigned end) { return static_cast<float>(dice() % end); };
        std::vector<KdTree::Item> items(dice() % 200);
        for (std::size_t i = 0; i < items.size(); ++i) { items[i] = {{below(40), below(9)}, below(12), 1, i}; }
        const MapPosition from{below(50), below(20)};
        std::set<std::size_t> expected;
        for (const KdTree::Item& item : items) {
            if (length_of(item.at - from) <= item.reach) { expected.insert(item.index); }
        }
        std::set<std::size_t> found;
        KdTree(items).search(
            from, [&](const KdTree::Box& box) { return length_of(box.way_from(from)) <= box.reach; },
            [&](const KdTree::Item& item) { found.insert(item.index); });
        RC_ASSERT(found == expected);
    });
}

TEST(Deaths, PlayOutWhileAnAbsentUnitVanishes) {
    TestGame game;
    game.report(0, {game.unit(1, "trooper", 0, on_tile(5, 5)), game.unit(2, "trooper", 0, on_tile(6, 5)),
                    game.unit(3, "depot", 0, on_tile(9, 9)), game.unit(4, "trooper", 0, on_tile(7, 5))});
    game.report({.tick = 4,
                 .units = std::vector{game.unit(3, "geyser", neutral, on_tile(9, 9)),
                                      game.unit(4, "trooper", 0, on_tile(7, 5))},
                 .deaths = {4, 1, 3, 77}});
    const Snapshot seen = game.seen({}, 3);
    EXPECT_EQ(presence_of(seen, 1), Presence::dying);
    EXPECT_EQ(presence_of(seen, 2), std::nullopt);
    EXPECT_EQ(presence_of(seen, 4), Presence::dying) << "even if it is still listed";
    ASSERT_NE(seen.unit(3), nullptr);
    EXPECT_EQ(seen.unit(3)->type->name, "geyser");
    EXPECT_EQ(std::ranges::count(seen.units, 3.0F, &SeenUnit::action_age), 4);
}

} // namespace craterline::test

#include <set>

#include <gmock/gmock.h>

#include "support/pictures.hpp"
#include "support/property.hpp"
#include "support/worlds.hpp"

namespace craterline::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// From west to east, eight tiles each: mud, road and water.
Terrain stripes() {
    TileGrid<TerrainKind> kinds({24, 16});
    for_each_point(kinds.bounds(), [&](TilePoint tile) {
        kinds[tile] = std::array{TerrainKind::mud, TerrainKind::road, TerrainKind::shallow_water}[tile.x / 8];
    });
    return terrain_from_tiles(kinds, TileGrid<std::uint8_t>(kinds.size()));
}

std::map<std::uint32_t, ScarRecord> records_in(const ScarMap& scars) {
    std::map<std::uint32_t, ScarRecord> all;
    scars.for_each_change({}, [&](TilePoint tile) {
        for (const auto& record : *scars[tile]) { all[record->number] = *record; }
    });
    return all;
}

std::vector<ScarKind> kinds_in(const ScarMap& scars) {
    std::vector<ScarKind> kinds;
    for (const auto& [number, record] : records_in(scars)) { kinds.push_back(record.scar.kind); }
    return kinds;
}

std::vector<TilePoint> rocky_tiles(const Ground& ground) {
    std::vector<TilePoint> tiles;
    for_each_point(TileRect{0, 0, 24, 16}, [&](TilePoint tile) {
        if (ground.kind(tile) == TerrainKind::rocky) { tiles.push_back(tile); }
    });
    return tiles;
}

} // namespace

TEST(Ground, TurnsRockyUnderCratersAndFootprintsButNotBloodOrBurns) {
    Ground ground(std::make_shared<Terrain>(stripes()));
    ground.add({ScarKind::blood, {48, 48}, 40}, 0);
    ground.add({ScarKind::burn, {48, 48}, 40}, 0);
    EXPECT_THAT(rocky_tiles(ground), IsEmpty());
    ground.add({ScarKind::footprint, {33, 33}, 3}, 0);
    ground.add({ScarKind::crater, {336, 176}, 32}, 0);
    EXPECT_THAT(rocky_tiles(ground), ElementsAre(TilePoint{1, 1}, TilePoint{10, 4}, TilePoint{9, 5}, TilePoint{10, 5},
                                                 TilePoint{11, 5}, TilePoint{10, 6}));
    EXPECT_EQ(ground.kind(CellPoint{7, 7}), TerrainKind::rocky);
    EXPECT_EQ(ground.kind(CellPoint{8, 7}), TerrainKind::mud);
    EXPECT_GT(ground.softness({1, 1}), 10 * ground.softness({12, 1}));
}

TEST(Ground, KeepsNoScarOnWaterOrOffTheMap) {
    Ground ground(std::make_shared<Terrain>(stripes()));
    EXPECT_FALSE(ground.add({ScarKind::crater, {512, 100}, 30}, 0));
    EXPECT_FALSE(ground.add({ScarKind::crater, {-1, 100}, 30}, 0));
    EXPECT_TRUE(ground.add({ScarKind::crater, {511, 112}, 30}, 0));
    EXPECT_THAT(rocky_tiles(ground), ElementsAre(TilePoint{15, 3}));
    EXPECT_EQ(ground.softness({16, 3}), 0);
}

TEST(Ground, DropsTheSmallestAndOldestOfAKindFirst) {
    Ground ground(std::make_shared<Terrain>(stripes()));
    ground.add({ScarKind::blood, {80, 80}, 2}, 0);
    ground.add({ScarKind::burn, {80, 80}, 7}, 0);
    for (Tick tick = 1; tick <= 17; ++tick) { ground.add({ScarKind::burn, {80, 80}, 5}, tick); }
    std::vector<Tick> ticks;
    for (const auto& record : *ground.scars()[{2, 2}]) { ticks.push_back(record->tick); }
    EXPECT_THAT(ticks, ElementsAre(0, 0, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17));
}

TEST(Ground, WhetherAScarIsKeptForGoodDoesNotTellOfOneThatIsHidden) {
    const Scar step{ScarKind::footprint, {48, 48}, 8};
    for (const bool is_preceded_in_secret : {false, true}) {
        Ground ground(std::make_shared<Terrain>(stripes()));
        ground.add(step, 1, mask_of(1));
        if (is_preceded_in_secret) { ground.add(step, 2, mask_of(0)); }
        ground.add(step, 3);
        EXPECT_THAT(ground.scars()[(TilePoint{1, 1})]->back()->made_rocky, ElementsAre(TilePoint{1, 1}));
    }
}

TEST(Ground, StaysBoundedAndKeepsEveryRecordThatAffectsMovement) {
    check_property(
        [] {
            Ground ground(std::make_shared<Terrain>(stripes()));
            for (int i = 0; i < 600; ++i) {
                ground.add(
                    {static_cast<ScarKind>(*rc::gen::resize(100, rc::gen::inRange(0, 4))),
                     {*rc::gen::resize(100, rc::gen::inRange(0, 96)), *rc::gen::resize(100, rc::gen::inRange(0, 96))},
                     *rc::gen::resize(100, rc::gen::inRange(1, 30))},
                    i);
            }
            std::size_t accounted_for = 0;
            for (const auto& [number, record] : records_in(ground.scars())) {
                accounted_for += record.made_rocky.size();
            }
            RC_ASSERT(accounted_for == rocky_tiles(ground).size());
            RC_ASSERT(accounted_for >= std::size_t{9});
            RC_ASSERT(ground.scars()[tile_at(MapPoint{48, 48})]->size() <=
                      4 * Ground::most_cosmetic_scars + accounted_for);

            Ground loaded(std::make_shared<Terrain>(stripes()));
            ground.scars().for_each_change({}, [&](TilePoint tile) { loaded.restore(tile, ground.scars()[tile]); });
            RC_ASSERT(rocky_tiles(loaded) == rocky_tiles(ground));
        },
        8);
}

TEST(Scars, ComeOfDeathsByTheTypeButNotOfAHallucination) {
    TestGame game(stripes());
    game.frame().setting.types->define({.name = "person", .leaves = ScarKind::blood});
    game.frame().setting.types->define({.name = "plane", .flyer = true, .leaves = ScarKind::crater});
    game.frame().setting.types->define({.name = "spell", .leaves = std::nullopt});
    std::vector units{game.unit(1, "person", 0, on_tile(1, 1)), game.unit(2, "plane", 0, on_tile(4, 4)),
                      game.unit(3, "plane", 0, on_tile(20, 4)), game.unit(4, "spell", 0, on_tile(4, 9)),
                      game.unit(5, "plane", 0, on_tile(9, 9)),  game.unit(6, "plane", 0, on_tile(9, 12))};
    units[4].hallucination = true;
    game.report(0, units);
    game.report({.tick = 1, .units = std::vector<UnitReport>(), .deaths = {1, 2, 3, 4, 5}});
    EXPECT_THAT(kinds_in(game.frame().ground.scars()), ElementsAre(ScarKind::blood, ScarKind::crater));
    EXPECT_THAT(rocky_tiles(game.frame().ground), ElementsAre(TilePoint{4, 4}));
}

TEST(Scars, FollowTheHeaviestMonsterOverAllLandAndALighterOneOverSoftGround) {
    for (const auto& [tonnes, last_marked] : {std::pair{2000, 15}, {30, 7}}) {
        TestGame game(stripes());
        game.frame().setting.types->define({.name = "monster", .size = {44, 44}, .weight = tonnes});
        for (int x = 0; x < 768; x += 4) { game.report(x, {game.unit(1, "monster", 0, position_of({x, 256}))}); }
        std::set<int> sides;
        int eastmost = 0;
        for (const auto& [number, record] : records_in(game.frame().ground.scars())) {
            EXPECT_EQ(record.scar.heading, 90);
            sides.insert(record.scar.at.y < 256 ? -1 : 1);
            eastmost = std::max(eastmost, record.scar.at.x / tile_side);
        }
        EXPECT_EQ(eastmost, last_marked);
        EXPECT_EQ(sides.size(), 2);
    }
}

TEST(Scars, AreKnownToAPlayerOnlyAsTheirTilesWereLastSeen) {
    TestGame game;
    const auto scout_at = [&](Tick tick, int x, std::vector<Scar> scars = {}) {
        game.report(
            {.tick = tick, .units = std::vector{game.unit(1, "gunship", 0, on_tile(x, 5))}, .scars = std::move(scars)});
    };
    scout_at(0, 5, {{ScarKind::burn, {176, 176}, 5}});
    const ScarMap first = game.seen(0).scars;
    EXPECT_THAT(kinds_in(first), ElementsAre(ScarKind::burn));
    EXPECT_THAT(kinds_in(game.seen(1).scars), IsEmpty());

    // Enough to push the first one off the ground, which must not show either.
    scout_at(1, 30, std::vector<Scar>(20, {ScarKind::burn, {176, 176}, 6}));
    EXPECT_EQ(game.seen(0).scars, first);
    EXPECT_EQ(game.seen(2).scars, first);
    EXPECT_EQ(kinds_in(game.seen().scars).size(), 16);
    scout_at(2, 5);
    EXPECT_EQ(game.seen(0).scars, game.seen().scars);
}

TEST(Shapes, StayUntilReplacedAndShowOnlyToTheirPlayer) {
    TestGame game;
    game.report({.shapes = std::vector<Shape>{{.radius = 1}, {.radius = 2, .player = 1}}});
    game.report(5, {});
    EXPECT_EQ(game.seen().shapes.size(), 2);
    EXPECT_EQ(game.seen(1).shapes.size(), 2);
    EXPECT_THAT(game.seen(0).shapes, ElementsAre(Shape{.radius = 1}));
    game.report({.tick = 6, .shapes = std::vector<Shape>()});
    EXPECT_THAT(game.seen().shapes, IsEmpty());
}

} // namespace craterline::test

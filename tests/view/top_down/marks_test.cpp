#include <set>

#include "support/property.hpp"
#include "support/rendering.hpp"

namespace craterline::test {
namespace {

using Scars = Rendering;
using Shapes = Rendering;

Terrain lakeside() {
    TileGrid<TerrainKind> kinds({8, 8}, TerrainKind::sand);
    for_each_point(TileRect{6, 0, 8, 8}, [&](TilePoint tile) { kinds[tile] = TerrainKind::medium_water; });
    return terrain_from_tiles(kinds, TileGrid<std::uint8_t>(kinds.size()));
}

int pick(int least, int end) { return *rc::gen::resize(100, rc::gen::inRange(least, end)); }

int brightness(const Image& picture, ScreenPoint middle, int reach = 2) {
    int sum = 0;
    for_each_point(ScreenRect::at(middle, {1, 1}).grown(reach),
                   [&](ScreenPoint at) { sum += static_cast<int>(green_of(picture.at(at.x, at.y))); });
    return sum;
}

} // namespace

TEST_F(Scars, StampedOneByOneEqualTheTilesRebuiltFromTheirRecords) {
    check_property(
        [&] {
            TestGame game(lakeside());
            const Camera camera = Camera::whole_map({8, 8}, Zoom::at_level(pick(3, 8)));
            const Image clean = draw(game.seen(), camera);
            for (Tick tick = 0; tick < 40; ++tick) {
                TickReport report{.tick = tick};
                for (int count = pick(1, 4); count > 0; --count) {
                    report.scars.push_back(
                        {static_cast<ScarKind>(pick(0, 4)), {pick(100, 200), pick(0, 90)}, pick(1, 36), pick(0, 360)});
                }
                if (tick % 13 == 12) { report.creep.push_back({{pick(0, 6), pick(0, 4)}, 1}); }
                game.report(report);
                draw(game.seen(),
                     camera.part(ScreenRect{pick(0, camera.size.width / 2), 0, camera.size.width, camera.size.height}));
            }
            Renderer fresh(data(), {.threads = 2}, warn());
            const Image rebuilt = draw_with(fresh, game.seen(), camera);
            RC_ASSERT(draw(game.seen(), camera) == rebuilt);
            RC_ASSERT(rebuilt != clean);
        },
        6);
}

TEST_F(Scars, AreInTheTilesAndAddNothingToTheDrawList) {
    TestGame game(lakeside());
    const Pixel* tile = must(renderer().list(game.seen(), corner_view()))->ground[9];
    const Pixel before = tile[31 * 32 + 31];
    game.report({.scars = {{ScarKind::burn, {64, 64}, 20}}});
    const DrawList& list = *must(renderer().list(game.seen(), corner_view()));
    EXPECT_TRUE(list.items.empty() && list.overlays.empty());
    EXPECT_LT(green_of(list.ground[9][31 * 32 + 31]), green_of(before) * 2 / 3);
}

TEST_F(Scars, LeaveWaterAndTheMiddleOfCreepAsTheyWere) {
    TestGame game(lakeside());
    TickReport creep;
    for_each_point(TileRect{0, 4, 4, 8}, [&](TilePoint tile) { creep.creep.push_back({tile, 1}); });
    game.report(creep);
    const Image clean = draw(game.seen());
    game.report({.scars = {{ScarKind::crater, {185, 40}, 30}, {ScarKind::crater, {48, 208}, 20}}});
    const ScreenRect marked = differing_area(draw(game.seen()), clean);
    EXPECT_EQ(marked.right, 6 * tile_side);
    EXPECT_LT(marked.bottom, 100);
}

TEST_F(Scars, AreCratersLitFromTheNorthWestOfWhichNoTwoAreAlike) {
    std::set<std::vector<Pixel>> looks;
    for (Tick tick = 0; tick < 12; ++tick) {
        TestGame game(lakeside());
        game.report({.tick = tick, .scars = {{ScarKind::crater, {96, 96}, 40}}});
        const Image picture = draw(game.seen());
        EXPECT_GT(brightness(picture, {116, 113}), brightness(picture, {76, 79}) * 3 / 2)
            << "the far wall takes the sun";
        EXPECT_LT(brightness(picture, {96, 96}), brightness(picture, {20, 200}) * 2 / 3);
        looks.emplace(picture.pixels().begin(), picture.pixels().end());
    }
    EXPECT_EQ(looks.size(), 12);
}

TEST_F(Scars, PointAFootprintsToesAlongItsHeading) {
    for (const auto& [heading, way] : {std::pair{0, ScreenPoint{0, -1}}, {90, {1, 0}}, {180, {0, 1}}, {270, {-1, 0}}}) {
        TestGame game(lakeside());
        const Image clean = draw(game.seen());
        game.report({.scars = {{ScarKind::footprint, {96, 96}, 40, heading}}});
        const Image picture = draw(game.seen());
        // It is wide at the toes and narrow at the heel.
        const auto marked_beside = [&](int ahead) {
            int count = 0;
            for (int aside = -60; aside <= 60; ++aside) {
                const ScreenPoint at = ScreenPoint{96, 96} + way * ahead + ScreenPoint{-way.y, way.x} * aside;
                count += picture.at(at.x, at.y) != clean.at(at.x, at.y) ? 1 : 0;
            }
            return count;
        };
        EXPECT_GT(marked_beside(24), marked_beside(-24) + 10) << heading;
    }
}

TEST_F(Scars, HideBloodAloneWithoutGoreAlsoOnTheMinimap) {
    TestGame bloody(lakeside());
    TestGame bloodless(lakeside());
    const Image clean_minimap = minimap(bloody.seen(), {8, 8});
    const Scar crater{ScarKind::crater, {48, 48}, 14};
    bloody.report({.scars = {{ScarKind::blood, {80, 80}, 20}, crater}});
    bloodless.report({.scars = {crater}});
    EXPECT_EQ(differing_area(minimap(bloodless.seen(), {8, 8}), clean_minimap), (ScreenRect{1, 1, 2, 2}));
    EXPECT_EQ(differing_area(minimap(bloody.seen(), {8, 8}), clean_minimap), (ScreenRect{1, 1, 3, 3}));

    Renderer mild(data(), {.threads = 1, .gore = false}, warn());
    EXPECT_TRUE(same_pixels(draw_with(mild, bloody.seen(), corner_view()), draw(bloodless.seen())));
    EXPECT_FALSE(same_pixels(draw(bloody.seen()), draw(bloodless.seen())));
    Image mild_minimap({8, 8});
    must(mild.draw_minimap(bloody.seen(), {}, mild_minimap.view()));
    EXPECT_TRUE(same_pixels(mild_minimap, minimap(bloodless.seen(), {8, 8})));
}

TEST_F(Scars, UnderTheFogChangeNothingThatAPlayerSees) {
    std::vector<Image> pictures;
    for (const int hidden : {0, 5}) {
        TestGame game;
        game.report(0, {game.unit(1, "gunship", 0, on_tile(14, 3))});
        game.report({.tick = 1,
                     .units = std::vector{game.unit(1, "gunship", 0, on_tile(2, 3))},
                     .scars = std::vector<Scar>(hidden, {ScarKind::crater, {14 * 32, 100}, 20})});
        game.report({.tick = 2, .scars = {{ScarKind::crater, {100, 100}, 20}}});
        pictures.push_back(draw(game.seen(0), corner_view(1, {640, 256})));
        pictures.push_back(minimap(game.seen(0), {48, 32}));
    }
    EXPECT_TRUE(same_pixels(pictures[2], pictures[0]));
    EXPECT_TRUE(same_pixels(pictures[3], pictures[1]));
}

TEST_F(Shapes, LieOverTheFogWhereTheFeedPutsThem) {
    TestGame game;
    game.report({.shapes = std::vector<Shape>{{ShapeKind::line, {10, 5}, {60, 5}, 0, "", red},
                                              {ShapeKind::box, {90, 60}, {20, 30}, 0, "", green},
                                              {ShapeKind::circle, {150, 100}, {}, 40, "", blue},
                                              {ShapeKind::text, {100, 200}, {}, 0, "HHHH", yellow}}});
    const Image picture = draw(game.seen(0));
    EXPECT_EQ(area_of(picture, red), (ScreenRect{10, 5, 61, 6}));
    EXPECT_EQ(area_of(picture, green), (ScreenRect{20, 30, 91, 61}));
    EXPECT_EQ(area_of(picture, blue), (ScreenRect{110, 60, 191, 141}));
    EXPECT_EQ(picture.at(50, 45), black);
    EXPECT_EQ(picture.at(150, 100), black);
    const ScreenRect text = area_of(picture, yellow);
    EXPECT_NEAR(text.left + text.right, 200, 3);
    EXPECT_NEAR(text.top + text.bottom, 400, 4);
}

TEST_F(Shapes, CoverEachPixelByItsDistanceFromThem) {
    check_property([&] {
        const ScreenPoint a{pick(-40, 100), pick(-40, 100)};
        const ScreenPoint b{pick(-40, 100), pick(-40, 100)};
        const double radius = pick(0, 2) * pick(1, 50);
        const Stroke stroke{a, radius > 0 ? a : b, static_cast<float>(radius), static_cast<float>(pick(1, 4))};
        Image picture({64, 80}, black);
        renderer().draw({.strokes = {stroke}}, picture.view());
        for_each_point(ScreenRect::of(picture.size()), [&](ScreenPoint at) {
            const ScreenPoint way = stroke.to - a;
            const double length = std::hypot(way.x, way.y);
            double distance = std::abs(std::hypot(at.x - a.x, at.y - a.y) - radius);
            const double along = length == 0 ? 0 : ((at.x - a.x) * way.x + (at.y - a.y) * way.y) / length;
            if (along > 0) { distance = std::abs((at.x - a.x) * way.y - (at.y - a.y) * way.x) / length; }
            if (along > length) { distance = std::hypot(at.x - b.x, at.y - b.y); }
            const double expected = 255 * std::clamp(stroke.width / 2 + 0.5 - distance, 0.0, 1.0);
            if (std::abs(red_of(picture.at(at.x, at.y)) - expected) > 1) { RC_FAIL(::testing::PrintToString(at)); }
        });
    });
}

} // namespace craterline::test

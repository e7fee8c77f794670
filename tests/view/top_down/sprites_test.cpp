#include <random>

#include <gmock/gmock.h>

#include "support/rendering.hpp"

namespace craterline::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Sprites : public Rendering {
protected:
    Sprites() {
        write_square_model("trooper");
        write_square_model("gunship", yellow);
        write_square_model("depot");
    }

    Image draw_raw(std::vector<RawImage> images, double zoom = 4, const std::vector<UnitId>& selected = {}) {
        const RawSprite sprite{.unit = 1, .at = {32, 32}, .owner = 1, .images = std::move(images)};
        game.report({.units = std::vector{game.unit(1, "trooper", 1, {32, 32})}, .sprites = std::vector{sprite}});
        return draw(game.seen(), corner_view(zoom), selected);
    }

    std::optional<UnitId> pick(ScreenPoint at, std::optional<PlayerId> viewer = {}) {
        return renderer().pick(game.seen(viewer), corner_view(), at);
    }

    TestGame game;
};

using Fairness = Rendering;

} // namespace

TEST_F(Sprites, LieInTheirBoxPlainAndMirrored) {
    write_image("anim/main_005.anim", {block({12, 40}, {24, 16}, green)}, {100, 60});
    // left = cx + (xoff - box_w / 2) / 4, or mirrored cx - (xoff + w - box_w / 2) / 4; at zoom 4 times 4.
    EXPECT_EQ(area_of(draw_raw({{.id = 5}}), green), ScreenRect::at({128 + 12 - 50, 128 + 40 - 30}, {24, 16}));
    EXPECT_EQ(area_of(draw_raw({{.id = 5, .flip = true}}), green),
              ScreenRect::at({128 - (12 + 24 - 50), 128 + 40 - 30}, {24, 16}));
    EXPECT_EQ(area_of(draw_raw({{.id = 5, .offset = {3, -2}}}, 2), green), ScreenRect::at({70 - 19, 60 + 5}, {12, 8}));
    EXPECT_TRUE(area_of(draw_raw({{.id = 5}}), blue).empty()) << "the sprite replaces the unit's pose";
    EXPECT_FALSE(area_of(draw_raw({{.id = 6}}), blue).empty()) << "unless the art set lacks its images";
}

TEST_F(Sprites, DrawTheirImagesInReverseWithTheCircleAfterTheShadow) {
    write_image("anim/main_001.anim", {block({64, 0}, {64, 128}, red)});
    write_image("anim/main_002.anim", {block({0, 0}, {128, 128}, yellow)});
    const Image stacked = draw_raw({{.id = 1}, {.id = 2}});
    EXPECT_EQ(stacked.at(150, 128), red);
    EXPECT_EQ(stacked.at(100, 128), yellow);

    const Image ground = draw_raw({{.id = 1}});
    const Image shadowed = draw_raw({{.id = 1}, {.id = 2, .mode = 10}}, 4, {1});
    EXPECT_TRUE(near_color(shadowed.at(110, 128), opaque(scale(ground.at(110, 128), 127)), 1));
    const ScreenRect circle = area_of(shadowed, opaque(0x40F040));
    EXPECT_LT(circle.left, 100) << "not darkened by the shadow";
    EXPECT_EQ(circle.right, 128) << "under the body";
}

TEST_F(Sprites, FaceTheirHeadingFromSeventeenDirections) {
    std::vector<NewAnimFrame> frames;
    frames.reserve(34);
    for (int frame = 0; frame < 34; ++frame) {
        frames.push_back(block({128 + 4 * (frame % 17), 128 + 4 * (frame / 17)}, {4, 4}, green));
    }
    write_image("art/needle.anim", frames, {256, 256});
    folder.write("art/needle.toml",
                 "footprint = [8, 8]\n[clips.idle]\nsteps = 2\nticks_per_step = 3\nlayers = [{ image = "
                 "\"needle.anim\", directions = 17 }]");
    for (int heading = 0; heading < 256; heading += 3) {
        UnitReport unit = game.unit(1, "needle", 0, {100, 100});
        unit.heading = static_cast<float>(heading) * 360 / 256;
        game.report(0, {unit});
        const int d = (heading + 4) / 8 % 32;
        const int step = heading / 3 % 2;
        EXPECT_EQ(area_of(draw(game.seen({}, heading)), green).corner(),
                  (ScreenPoint{d <= 16 ? 100 + d : 99 - (32 - d), 100 + step}))
            << heading;
    }
}

TEST_F(Sprites, GoByLayerThenNorthToSouthThenId) {
    const auto top_color = [&](std::vector<UnitReport> units) {
        game.report(0, std::move(units));
        return draw(game.seen()).at(100, 100);
    };
    EXPECT_EQ(top_color({game.unit(1, "trooper", 0, {100, 102}), game.unit(2, "trooper", 1, {100, 98})}), red);
    EXPECT_EQ(top_color({game.unit(1, "trooper", 0, {100, 100}), game.unit(2, "trooper", 1, {102, 100})}), blue);
    EXPECT_EQ(top_color({game.unit(1, "gunship", 0, {100, 95}), game.unit(2, "trooper", 1, {100, 105})}), yellow);
}

TEST_F(Sprites, AreSeeThroughWhenCloakedAndOnlyAShimmerWhenUndetected) {
    const Pixel ground = draw(game.seen()).at(100, 100);
    UnitReport ghost = game.unit(2, "trooper", 1, {100, 100});
    ghost.cloaked = true;
    game.report(0, {game.unit(1, "trooper", 0, {140, 100}), ghost});
    EXPECT_TRUE(near_color(draw(game.seen(1)).at(100, 100), over(rgba(0, 0, 128, 128), ground), 1));
    const Image shimmer = draw(game.seen(0));
    EXPECT_LT(blue_of(shimmer.at(100, 100)), blue_of(ground) + 60);
    EXPECT_EQ(pick({100, 100}, 0), std::nullopt);
    game.report(0, {game.unit(1, "trooper", 0, {140, 100})});
    EXPECT_EQ(differing_area(shimmer, draw(game.seen(0))), (ScreenRect{92, 92, 108, 108}));
}

TEST_F(Sprites, WarpInUntilTheyAreComplete) {
    UnitReport unit = game.unit(1, "trooper", 0, {100, 100});
    unsigned last_red = 0;
    for (const float progress : {0.4F, 0.6F, 0.8F, 1.0F}) {
        unit.progress = progress;
        game.report(0, {unit});
        const Pixel shown = draw(game.seen()).at(100, 100);
        EXPECT_GT(red_of(shown), last_red);
        EXPECT_EQ(blue_of(shown) > 0, progress < 1);
        last_red = red_of(shown);
    }
}

TEST_F(Sprites, ShowTheirHealthOnceHurt) {
    UnitReport unit = game.unit(1, "depot", 0, {100, 100});
    unit.health = 0.25F;
    unit.shields = 0.5F;
    game.report(0, {unit});
    const Image picture = draw(game.seen());
    EXPECT_EQ(area_of(picture, opaque(0xE03020)).width(), 96 / 4);
    EXPECT_EQ(area_of(picture, opaque(0x4C9CF8)).width(), 96 / 2);
}

TEST_F(Sprites, ArePickedByTheTopmostPixelElseTheNearestWithinFourPixels) {
    write_square_model("mist", rgba(0, 255, 0, 100));
    game.report(0, {game.unit(1, "trooper", 0, {100, 100}), game.unit(2, "trooper", 1, {110, 104}),
                    game.unit(3, "mist", 1, {100, 107}), game.unit(4, "trooper", 1, {131, 104})});
    EXPECT_EQ(pick({105, 100}), 2);
    EXPECT_EQ(pick({101, 104}), 1) << "through what is less than half opaque, and though unit 2 is one pixel away";
    EXPECT_EQ(pick({88, 100}), 1);
    EXPECT_EQ(pick({87, 100}), std::nullopt);
    EXPECT_EQ(pick({119, 104}), 2);
    EXPECT_EQ(pick({121, 104}), 4);
}

TEST_F(Sprites, OfRememberedBuildingsAreDimAndCannotBePicked) {
    game.report(0, {game.unit(1, "trooper", 0, {140, 100}), game.unit(2, "depot", 1, {100, 100})});
    EXPECT_EQ(pick({100, 100}, 0), 2);
    game.report(1, {game.unit(1, "trooper", 0, {1400, 100}), game.unit(2, "depot", 1, {100, 100})});
    EXPECT_TRUE(near_color(draw(game.seen(0)).at(100, 100), rgba(0, 0, 100), 28));
    EXPECT_EQ(pick({100, 100}, 0), std::nullopt);
}

TEST_F(Sprites, WithMissingOrBrokenArtAreMarkersWithOneWarningEach) {
    folder.write("art/broken.toml",
                 "footprint = [8, 8]\n[clips.idle]\nlayers = [{ image = \"trooper.anim\", directions = 17 }]\n");
    game.report(0, {game.unit(1, "dragon", 0, {60, 100}), game.unit(2, "dragon", 0, {120, 100}),
                    game.unit(3, "broken", 1, {190, 100})});
    draw(game.seen());
    const Image picture = draw(game.seen());
    EXPECT_THAT(warnings,
                ElementsAre(HasSubstr("\"dragon\" is drawn as a marker"),
                            AllOf(HasSubstr("broken.toml:3"), HasSubstr("has 1 frames, and this layer needs 17"))));
    EXPECT_FALSE(area_of(picture, red).empty());
    EXPECT_LT(area_of(picture, white).bottom, 100) << "the label is over the marker";
    EXPECT_FALSE(area_of(picture, white).empty());
    EXPECT_EQ(pick({190, 100}), 3);
}

TEST_F(Sprites, OfStandInsAreScaledToTheirType) {
    folder.write("stand-ins.toml", "giant = { model = \"trooper\" }");
    game.frame().setting.types->define({.name = "giant", .size = {32, 32}});
    game.report(0, {game.unit(1, "giant", 0, {100, 100})});
    EXPECT_EQ(area_of(draw(game.seen()), red), (ScreenRect{84, 84, 116, 116}));
}

TEST_F(Sprites, OfATintedStandInAreRepaintedExceptForThePlayersColour) {
    write_square_model("block", opaque(0x848284));
    folder.write("stand-ins.toml",
                 "a = { model = \"block\", tint = \"#ff0080\" }\nb = { model = \"trooper\", tint = \"#00ff00\" }");
    game.report(0, {game.unit(1, "a", 0, {100, 100}), game.unit(2, "b", 0, {160, 100})});
    const Image picture = draw(game.seen());
    // A third of the grey, and two thirds of the tint at that brightness.
    EXPECT_TRUE(near_color(picture.at(100, 100), rgba(44 + 170, 43, 44 + 87), 2));
    EXPECT_EQ(picture.at(160, 100), red);
}

TEST_F(Sprites, SinkIntoAMoundAsTheyBurrow) {
    write_image("art/mound.anim", {block({32, 80}, {64, 16}, green)});
    folder.write("art/mound.toml", "footprint = [16, 16]\n[clips.idle]\nlayers = [{ image = \"mound.anim\" }]\n");
    UnitReport unit = game.unit(1, "trooper", 0, {100, 100});
    game.report(0, {unit});
    unit.burrowed = true;
    game.report(1, {unit});
    const auto showing = [&](double later) { return area_of(draw(game.seen(0, later)), red).height(); };
    EXPECT_EQ(showing(0), 16);
    EXPECT_LT(showing(6), 16);
    EXPECT_LT(showing(12), 6);
    EXPECT_GT(showing(12), 0);
    EXPECT_EQ(area_of(draw(game.seen(0, 12)), green), (ScreenRect{92, 104, 108, 108}));
}

TEST_F(Sprites, FadeAsTheyCloak) {
    UnitReport unit = game.unit(1, "trooper", 0, {100, 100});
    game.report(0, {unit});
    unit.cloaked = true;
    game.report(1, {unit});
    const auto redness = [&](double later) { return red_of(draw(game.seen(0, later)).at(100, 100)); };
    EXPECT_EQ(redness(0), 255);
    EXPECT_NEAR(redness(16), (redness(0) + redness(32)) / 2.0, 2);
    EXPECT_LT(redness(32), 210);
    EXPECT_EQ(redness(99), redness(32));
}

TEST_F(Sprites, OfAHallucinationAreBlueToItsOwnerAlone) {
    UnitReport unit = game.unit(1, "gunship", 0, {100, 100});
    unit.hallucination = true;
    game.report(0, {unit, game.unit(2, "trooper", 1, {150, 100})});
    // Yellow has a luma of 228, times (0.75, 1.125, 2.65).
    EXPECT_TRUE(near_color(draw(game.seen(0)).at(100, 100), rgba(171, 255, 255), 1));
    EXPECT_EQ(draw(game.seen(1)).at(100, 100), yellow);
}

TEST_F(Sprites, AddTheirGlowToWhatLiesBelow) {
    const Pixel ground = draw(game.seen()).at(100, 100);
    write_image("art/lamp.anim", {{{32, 32}, Image({64, 64}, 0), {}, Image({64, 64}, opaque(0x000084))}});
    folder.write("art/lamp.toml", "footprint = [16, 16]\n[clips.idle]\nlayers = [{ image = \"lamp.anim\" }]\n");
    game.report(0, {game.unit(1, "lamp", 0, {100, 100})});
    EXPECT_EQ(draw(game.seen()).at(100, 100), add_saturated(ground, 0x84));
}

// Player 0 scouts an enemy base and goes home. From then on, all that is hidden from them is drawn by lot.
TEST_F(Fairness, FramesThatDifferOnlyInWhatIsHiddenGiveTheSamePixelsMinimapAndPicks) {
    const auto played = [](unsigned seed) {
        std::mt19937 random(seed);
        const auto chance = [&] { return random() % 2 == 0; };
        const auto in_fog = [&] {
            return on_tile(static_cast<int>(12 + random() % 9), static_cast<int>(random() % 12));
        };
        TestGame game;
        std::vector units{game.unit(1, "trooper", 0, on_tile(14, 5)), game.unit(2, "depot", 1, on_tile(16, 5)),
                          game.unit(3, "trooper", 1, on_tile(5, 4)), game.unit(4, "trooper", 1, on_tile(3, 6)),
                          game.unit(5, "trooper", 1, on_tile(5, 7))};
        units[2].cloaked = units[3].burrowed = true;
        game.report({.units = units, .creep = {{{15, 6}, 1}}});
        units[0].at = on_tile(4, 5);
        game.report(50, units);

        units[1].health = units[2].health = static_cast<float>(random() % 100) / 100;
        units[3].at = on_tile(static_cast<int>(2 + random() % 4), 6);
        units[4].hallucination = chance();
        TickReport hidden{.tick = 100, .deaths = {chance() ? 2 : 99}, .creep = {{{15, 6}, chance() ? 1U : 0U}}};
        for (UnitId id = 10; id < 20; ++id) {
            units.push_back(game.unit(id, chance() ? "tank" : "depot", 1, in_fog()));
            hidden.creep.push_back({tile_at(in_fog()), 1});
            hidden.effects.push_back({game.type("explosion_large"), in_fog()});
        }
        hidden.units = units;
        game.report(hidden);
        return game;
    };
    const Camera camera = corner_view(1, {700, 400});
    const auto picks = [&](const Snapshot& seen) {
        std::vector<std::optional<UnitId>> found;
        for_each_point(TileRect::of({21, 12}), [&](TilePoint tile) {
            found.push_back(renderer().pick(seen, camera, camera.to_screen(on_tile(tile.x, tile.y))));
        });
        return found;
    };

    const TestGame first = played(0);
    const Image picture = draw(first.seen(0, 5), camera);
    const Image small = minimap(first.seen(0, 5), {96, 64});
    const auto picked = picks(first.seen(0, 5));
    EXPECT_EQ(std::ranges::count(picked, 5), 1);
    for (unsigned seed = 1; seed < 6; ++seed) {
        const TestGame other = played(seed);
        EXPECT_TRUE(same_pixels(draw(other.seen(0, 5), camera), picture)) << seed;
        EXPECT_TRUE(same_pixels(minimap(other.seen(0, 5), {96, 64}), small)) << seed;
        EXPECT_EQ(picks(other.seen(0, 5)), picked) << seed;
        EXPECT_FALSE(same_pixels(draw(other.seen({}, 5), camera), draw(first.seen({}, 5), camera))) << seed;
    }
}

} // namespace craterline::test

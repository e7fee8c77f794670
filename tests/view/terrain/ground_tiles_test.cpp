#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "scenes/battle.hpp"
#include "support/rendering.hpp"

namespace craterline::test {
namespace {

constexpr int plain_megatiles = 16;
constexpr int first_creep_megatile = 20;

// Every texel says which megatile it is of and, by 4x4 block, where in it; 565 colour keeps that exactly.
Pixel coded(int megatile, int x, int y) {
    const auto five = [](int value) { return static_cast<unsigned>(value << 3 | value >> 2); };
    return rgba(five(x / 4), static_cast<unsigned>(megatile << 2 | megatile >> 4), five(y / 4));
}

int megatile_at(TilePoint tile) { return (tile.x * 7 + tile.y * 3) % plain_megatiles; }

class Tileset : public Rendering {
protected:
    Tileset() {
        std::vector<Image> megatiles;
        for (int number = 0; number < first_creep_megatile + 13; ++number) {
            Image& art = megatiles.emplace_back(Size{128, 128});
            for_each_point(TexelRect::of(art.size()),
                           [&](TexelPoint at) { art.at(at.x, at.y) = coded(number, at.x, at.y); });
        }
        folder.write("tileset/Jungle.dds.vr4", write_dds_grp(megatiles, DxtFormat::dxt1));

        ByteBuffer groups(std::size_t{3} * 52); // 1 is creep, and 2 lists the plain megatiles backwards
        for (int variant = 0; variant < 16; ++variant) {
            groups[52 + 20 + 2 * variant] = variant < 13 ? first_creep_megatile + variant : 0;
            groups[104 + 20 + 2 * variant] = 15 - variant;
        }
        folder.write("tileset/Jungle.cv5", groups);

        std::vector<Image> edges;
        edges.reserve(37);
        for (int frame = 0; frame < 37; ++frame) {
            edges.emplace_back(Size{32, 16}, coded(63, 4 * (frame % 32), 4 * (frame / 32)));
        }
        folder.write("tileset/Jungle.dds.grp", write_dds_grp(edges, DxtFormat::dxt1));
    }

    static Terrain jungle() {
        Terrain terrain = flat_terrain();
        terrain.mood = Mood::jungle;
        terrain.tile_ids = TileGrid<std::uint16_t>(terrain.tiles());
        for_each_point(terrain.tile_ids.bounds(),
                       [&](TilePoint tile) { terrain.tile_ids[tile] = 2 << 4 | (15 - megatile_at(tile)); });
        return terrain;
    }

    // Of the frame in the tile, at zoom 4.
    ScreenRect edge_in(const Snapshot& seen, TilePoint tile, int frame) {
        const Camera camera{*Zoom::from_factor(4), {tile.x * 128, tile.y * 128}, {128, 128}};
        return area_of(draw(seen, camera), coded(63, 4 * (frame % 32), 4 * (frame / 32)));
    }

    TestGame game{jungle()};
};

using Battle = Rendering;

} // namespace

TEST_F(Tileset, IsCopiedTexelForTexelAtZoom4AwayFromUnits) {
    game.report(0, {game.unit(1, "trooper", 0, {150, 100})});
    const Camera camera{*Zoom::from_factor(4), {333, 217}, {700, 500}};
    const Image picture = draw(game.seen(), camera);
    Image expected(camera.size);
    for_each_point(ScreenRect::of(camera.size), [&](ScreenPoint at) {
        const ScreenPoint texel = at + camera.scroll;
        expected.at(at.x, at.y) = coded(megatile_at({texel.x / 128, texel.y / 128}), texel.x % 128, texel.y % 128);
    });
    const ScreenRect unit = differing_area(picture, expected);
    EXPECT_FALSE(unit.empty());
    EXPECT_EQ(unit.clipped(ScreenRect::at(camera.to_screen({150, 100}), {}).grown(128)), unit);
}

TEST_F(Tileset, IsAveragedAtZoom1) {
    const Image picture = draw(game.seen());
    for_each_point(ScreenRect::of(picture.size()), [&](ScreenPoint at) {
        ASSERT_EQ(picture.at(at.x, at.y), coded(megatile_at({at.x / 32, at.y / 32}), at.x % 32 * 4, at.y % 32 * 4));
    });
}

TEST_F(Tileset, FillsCreepWithSixPlainAndSevenRareTiles) {
    TickReport report;
    for_each_point(game.frame().creep.bounds(), [&](TilePoint tile) { report.creep.push_back({tile, 1}); });
    game.report(report);
    const Image picture = draw(game.seen(), corner_view(1.0 / 32, {48, 32}));
    std::map<unsigned, int> uses;
    for (const Pixel pixel : picture.pixels()) { ++uses[(green_of(pixel) >> 2) - first_creep_megatile]; }
    ASSERT_EQ(uses.size(), 13);
    for (const auto& [fill, count] : uses) {
        EXPECT_NEAR(count, 48 * 32 * (fill < 6 ? 0.96 / 6 : 0.04 / 7), fill < 6 ? 50 : 9) << fill;
    }
}

TEST_F(Tileset, PlacesCreepEdgesByTheClassicOffsetsKeptInsideTheTile) {
    std::vector<NewGrpFrame> classic(37, {{3, 5}, PaletteIndices({1, 1}, 1)});
    classic[6].offset = {30, 31};
    folder.write("tileset/Jungle.grp", must(write_grp(classic, {32, 32})));
    game.report({.creep = {{{5, 5}, 1}}});
    // By the table: creep to the north is frame 0, to the south 6, to the west 4 and to the east 15.
    EXPECT_EQ(edge_in(game.seen(), {5, 6}, 0), ScreenRect::at({12, 20}, {32, 16}));
    EXPECT_EQ(edge_in(game.seen(), {5, 4}, 6), ScreenRect::at({96, 112}, {32, 16}));
    EXPECT_FALSE(edge_in(game.seen(), {6, 5}, 4).empty());
    EXPECT_FALSE(edge_in(game.seen(), {4, 5}, 15).empty());

    game.report({.tick = 1, .creep = {{{5, 5}, 0}, {{6, 6}, 1}}});
    EXPECT_TRUE(edge_in(game.seen(), {5, 6}, 0).empty());
    EXPECT_FALSE(edge_in(game.seen(), {5, 6}, 15).empty());
}

TEST_F(Tileset, PutsCreepEdgesAgainstTheCreepWithoutClassicOffsets) {
    game.report({.creep = {{{5, 5}, 1}}});
    EXPECT_EQ(edge_in(game.seen(), {5, 6}, 0), ScreenRect::at({48, 0}, {32, 16}));
    EXPECT_EQ(edge_in(game.seen(), {4, 5}, 15), ScreenRect::at({96, 56}, {32, 16}));
}

TEST_F(Tileset, IsDimWhereExploredAndBlackWhereNotWithASoftEdgeBetween) {
    const Camera camera = corner_view(1, {48 * 32, 320});
    const Image clear = draw(game.seen(), camera);
    UnitReport scout = game.unit(1, "gunship", 0, on_tile(5, 1));
    game.report(0, {scout});
    scout.at = on_tile(20, 1);
    game.report(1, {scout});
    const Image picture = draw(game.seen(0), camera);
    const auto light = [&](int x) {
        return static_cast<double>(blue_of(picture.at(x, 127))) / blue_of(clear.at(x, 127));
    };
    EXPECT_NEAR(light(5 * 32), 0.5, 0.01);
    EXPECT_EQ(light(22 * 32), 1);
    EXPECT_EQ(light(40 * 32), 0);
    for (int x = 22 * 32; x < 30 * 32; ++x) { EXPECT_NEAR(light(x), light(x + 1), 0.03) << x; }
}

TEST_F(Tileset, ColoursTheMinimapAndKeepsItUpToDate) {
    const auto megatile_shown = [&](TilePoint tile) {
        return green_of(minimap(game.seen(), {96, 64}).at(2 * tile.x, 2 * tile.y + 1)) >> 2;
    };
    EXPECT_EQ(megatile_shown({9, 4}), megatile_at({9, 4}));
    game.report({.tick = 23, .creep = {{{9, 4}, 1}}});
    EXPECT_EQ(megatile_shown({9, 4}), first_creep_megatile);
}

TEST_F(Tileset, TakesAScarWithoutMarkingOtherUsesOfTheTile) {
    const Camera camera = corner_view(1, {1024, 512});
    const Image clean = draw(game.seen(), camera);
    game.report({.scars = {{ScarKind::crater, {160, 160}, 20}}});
    const ScreenRect marked = differing_area(draw(game.seen(), camera), clean);
    EXPECT_EQ(marked.clipped({120, 120, 201, 201}), marked);
    EXPECT_EQ(marked.clipped({142, 144, 178, 176}), (ScreenRect{142, 144, 178, 176}));
}

TEST_F(Tileset, ShowsUnitsFogAndTheViewOnTheMinimap) {
    game.report(0, {game.unit(1, "trooper", 0, {320, 320}), game.unit(2, "trooper", 1, {1200, 800})});
    const Image picture = minimap(game.seen(0), {96, 64}, Camera{*Zoom::from_factor(2), {128, 64}, {1280, 800}});
    EXPECT_EQ(area_of(picture, red), (ScreenRect{19, 19, 21, 21}));
    EXPECT_EQ(area_of(picture, white), (ScreenRect{4, 2, 44, 27}));
    EXPECT_EQ(picture.at(75, 50), black);
    EXPECT_EQ(minimap(game.seen(), {96, 64}).at(75, 50), blue);
}

TEST_F(Battle, IsTheSameOnAnyThreadsInstructionSetAndBudget) {
    for (const double zoom : {1.0, 1.5, 4.0}) {
        const auto battle = must(scenes::Battle::create(data(), {500, 400}, *Zoom::from_factor(zoom)));
        const Image expected = draw(battle.snapshot(9), battle.camera(9));
        std::vector<RenderSettings> variants{{.threads = 7}, {.threads = 2, .art_budget = 1}};
        for (const Kernels* kernels : supported_kernels()) { variants.push_back({.threads = 1, .kernels = kernels}); }
        for (const RenderSettings& settings : variants) {
            Renderer other(data(), settings, warn());
            if (settings.art_budget == 1) { draw_with(other, battle.snapshot(0), battle.camera(0)); }
            EXPECT_TRUE(same_pixels(draw_with(other, battle.snapshot(9), battle.camera(9)), expected))
                << "zoom " << zoom << ", " << settings.threads << " threads, " << settings.kernels->name;
            EXPECT_EQ(other.cache().evictions() > 0, settings.art_budget == 1);
        }
    }
    EXPECT_TRUE(warnings.empty());
}

TEST_F(Battle, HasNoSeamAtAnyZoomOrScrollPosition) {
    const auto battle = must(scenes::Battle::create(data(), {300, 200}, Zoom()));
    const Snapshot seen = battle.snapshot(0);
    for (int level = 0; level < static_cast<int>(Zoom::tile_sides.size()); ++level) {
        const Camera camera = Camera::centred_on({1600, 1600}, Zoom::at_level(level), {300, 200});
        const Image whole = draw(seen, camera);
        for (const ScreenRect part :
             {ScreenRect{1, 0, 300, 199}, ScreenRect{47, 33, 160, 131}, ScreenRect{131, 97, 134, 200}}) {
            EXPECT_TRUE(same_pixels(draw(seen, camera.part(part)), part_of(whole, part)))
                << "level " << level << ", " << part;
        }
    }
}

TEST_F(Battle, KeepsItsArtWithinTheBudgetWhileRoamingAndZooming) {
    const auto battle = must(scenes::Battle::create(data(), {640, 400}, Zoom()));
    Renderer tight(data(), {.threads = 2, .art_budget = 48 * limits::mebibyte}, warn());
    for (int step = 0; step < 48; ++step) {
        const MapPosition centre{1500 + 100.0F * static_cast<float>(step), 1600};
        draw_with(tight, battle.snapshot(step), Camera::centred_on(centre, Zoom::at_level(5 + step % 5), {640, 400}));
    }
    EXPECT_GT(tight.cache().evictions(), 0);
    EXPECT_LE(tight.cache().peak(), 48 * limits::mebibyte);
}

} // namespace craterline::test

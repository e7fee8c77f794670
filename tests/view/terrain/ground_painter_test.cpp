#include "view/terrain/ground_painter.hpp"

#include <set>

#include <gmock/gmock.h>

#include "base/workers.hpp"
#include "draw/instruction_sets.hpp"
#include "io/maps/starcraft_map.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "view/terrain/landscape/landscape.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline {
namespace {

using test::must;
using testing::HasSubstr;
using Kind = TerrainKind;

constexpr std::array all_sides{128, 96, 64, 48, 32, 16, 8, 4, 2, 1};

class Sketch {
public:
    explicit Sketch(Size tiles, Kind kind = Kind::grass) : kinds_(tiles, kind), levels_(tiles) {}

    Sketch& with(TileRect area, Kind kind, std::uint8_t level = 0) {
        for_each_point(area, [&](TilePoint at) {
            kinds_[at] = kind;
            levels_[at] = level;
        });
        return *this;
    }
    Terrain terrain() const { return terrain_from_tiles(kinds_, levels_); }

private:
    TileGrid<Kind> kinds_;
    TileGrid<std::uint8_t> levels_;
};

// A plateau with a ramp, a lake and a road.
Terrain countryside() {
    return Sketch({12, 10})
        .with({0, 0, 6, 5}, Kind::cliff)
        .with({0, 0, 4, 3}, Kind::dirt, 1)
        .with({1, 3, 3, 5}, Kind::ramp)
        .with({7, 5, 12, 10}, Kind::shallow_water)
        .with({9, 7, 12, 10}, Kind::deep_water)
        .with({7, 1, 12, 3}, Kind::road)
        .with({1, 7, 5, 9}, Kind::rocky)
        .terrain();
}

// As a StarCraft map would have it: a wall and a paved floor with 2:1 edges.
Terrain fortress() {
    Terrain terrain = Sketch({12, 10}, Kind::dirt).terrain();
    terrain.tile_ids = TileGrid<std::uint16_t>(terrain.tiles());
    for_each_point(terrain.cells.bounds(), [&](CellPoint at) {
        const int out = std::abs(at.x - 23) + 2 * std::abs(at.y - 21);
        if (out < 30) { terrain.cells[at] = {Kind::metal, Kind::metal}; }
        if (out < 17) { terrain.cells[at] = {Kind::cliff, Kind::metal, TerrainDetail::wall, 0, false}; }
    });
    return terrain;
}

Result<GroundPainter> try_painter(const Terrain& terrain, const FileTree& data) {
    return GroundPainter::create(std::make_shared<const Terrain>(terrain), data);
}
GroundPainter painter_of(const Terrain& terrain) { return must(try_painter(terrain, test::built_in_data())); }

ImageView place_of(Image& picture, TilePoint tile, int side) {
    return picture.view().part(ScreenRect::at({tile.x * side, tile.y * side}, {side, side}));
}

Image picture_of(const GroundPainter& painter, TileRect tiles, int side) {
    Image picture({tiles.width() * side, tiles.height() * side});
    for_each_point(tiles, [&](TilePoint tile) { painter.paint(tile, place_of(picture, tile - tiles.corner(), side)); });
    return picture;
}
Image picture_of(const Terrain& terrain, int side) {
    return picture_of(painter_of(terrain), TileRect::of(terrain.tiles()), side);
}

struct Mean {
    double red = 0, green = 0, blue = 0;

    double brightness() const { return (red + green + blue) / 3; }
    double from(Mean other) const {
        return std::max({std::abs(red - other.red), std::abs(green - other.green), std::abs(blue - other.blue)});
    }
};

Mean mean_of(const Image& picture) {
    Mean mean;
    const double share = 1.0 / picture.pixels().size();
    for (const Pixel pixel : picture.pixels()) {
        mean = {mean.red + red_of(pixel) * share, mean.green + green_of(pixel) * share,
                mean.blue + blue_of(pixel) * share};
    }
    return mean;
}

bool is_opaque(const Image& picture) {
    return std::ranges::all_of(picture.pixels(), [](Pixel pixel) { return alpha_of(pixel) == 255; });
}

// The mean step in green across tile borders, over the mean step one pixel to either side of them.
double seam_ratio(const Image& picture, int side, ScreenPoint way) {
    double across = 0;
    double beside = 0;
    for_each_point(ScreenRect::of(picture.size()).grown(-2), [&](ScreenPoint at) {
        const int phase = (at.x * way.x + at.y * way.y + 1) % side;
        if (phase > 2) { return; }
        const int step = static_cast<int>(green_of(picture.at(at.x, at.y))) -
                         static_cast<int>(green_of(picture.at(at.x - way.x, at.y - way.y)));
        (phase == 1 ? across : beside) += std::abs(step);
    });
    return across / (beside / 2);
}

// A seam raises the ratio. Plating lowers it, since its joints are mirrored in the border between two rows of tiles.
auto is_seamless_downwards() { return testing::AllOf(testing::Gt(0.7), testing::Lt(1.2)); }

TEST(GroundPainter, PaintsTheSamePixelsOnAnyInstructionSet) {
    for (const Terrain& terrain : {countryside(), fortress()}) {
        const Image expected = picture_of(terrain, 48);
        with_each_instruction_set([&] { EXPECT_TRUE(picture_of(terrain, 48) == expected); });
    }
}

TEST(GroundPainter, PaintsTheSamePixelsInAnyOrderOnAnyThreads) {
    const Terrain terrain = countryside();
    const Size tiles = terrain.tiles();
    const GroundPainter painter = painter_of(terrain);
    Workers workers(5);
    for (const int side : {48, 4, 1}) {
        Image backwards({tiles.width * side, tiles.height * side});
        workers.for_each(tiles.area(), [&](std::size_t job) {
            const int index = static_cast<int>(tiles.area() - 1 - job);
            const TilePoint tile{index % tiles.width, index / tiles.width};
            painter.paint(tile, place_of(backwards, tile, side));
        });
        EXPECT_TRUE(backwards == picture_of(terrain, side)) << side;
    }
}

TEST(GroundPainter, ShowsNoSeamBetweenTiles) {
    // Soils only where straight edges would otherwise lie on tile borders by design.
    const Terrain wild = Sketch({12, 10})
                             .with({0, 0, 5, 4}, Kind::cliff)
                             .with({6, 5, 12, 10}, Kind::medium_water)
                             .with({0, 6, 4, 10}, Kind::sand)
                             .with({7, 0, 11, 3}, Kind::mud)
                             .terrain();
    for (const Terrain& terrain : {wild, fortress()}) {
        for (const int side : {128, 48, 16}) {
            const Image picture = picture_of(terrain, side);
            EXPECT_NEAR(seam_ratio(picture, side, {1, 0}), 1, 0.2) << side;
            EXPECT_THAT(seam_ratio(picture, side, {0, 1}), is_seamless_downwards()) << side;
        }
    }
}

TEST(GroundPainter, GivesTheSamePictureAtEveryLevel) {
    for (const Terrain& terrain : {countryside(), fortress()}) {
        const GroundPainter painter = painter_of(terrain);
        for_each_point(TileRect::of({3, 2}), [&](TilePoint block) {
            const TileRect tiles = TileRect::at({4 * block.x, 5 * block.y}, {4, 5});
            const Mean finest = mean_of(picture_of(painter, tiles, 128));
            for (const int side : all_sides) {
                const Image picture = picture_of(painter, tiles, side);
                EXPECT_TRUE(is_opaque(picture)) << side;
                EXPECT_LT(mean_of(picture).from(finest), side >= 16 ? 2.5 : 5) << "side " << side;
            }
        });
    }
}

TEST(GroundPainter, TellsEveryKindApartInEveryMood) {
    constexpr int stride = 7;
    Sketch sketch({stride * static_cast<int>(terrain_names.size()), stride});
    for (std::size_t kind = 0; kind < terrain_names.size(); ++kind) {
        sketch.with(TileRect::at({stride * static_cast<int>(kind), 0}, {stride, stride}), static_cast<Kind>(kind));
    }
    Terrain terrain = sketch.terrain();
    std::vector<Mean> dirt_by_mood;
    for (std::size_t mood = 0; mood < mood_names.size(); ++mood) {
        terrain.mood = static_cast<Mood>(mood);
        const GroundPainter painter = painter_of(terrain);
        std::vector<Mean> means;
        for (std::size_t kind = 0; kind < terrain_names.size(); ++kind) {
            const Image patch = picture_of(painter, TileRect::at({stride * static_cast<int>(kind) + 2, 2}, {3, 3}), 16);
            EXPECT_TRUE(is_opaque(patch));
            EXPECT_GT(std::set(patch.pixels().begin(), patch.pixels().end()).size(), 8)
                << "flat " << terrain_names[kind];
            for (std::size_t other = 0; other < kind; ++other) {
                EXPECT_GT(mean_of(patch).from(means[other]), 1.5)
                    << mood_names[mood] << ": " << terrain_names[kind] << " and " << terrain_names[other];
            }
            means.push_back(mean_of(patch));
        }
        const Mean dirt = means[static_cast<std::size_t>(Kind::dirt)];
        for (const Mean earlier : dirt_by_mood) { EXPECT_GT(dirt.from(earlier), 1.5) << mood_names[mood]; }
        dirt_by_mood.push_back(dirt);
    }
}

TEST(GroundPainter, DrawsEachDetailDifferently) {
    std::vector<Image> seen;
    for (int detail = 0; detail <= static_cast<int>(TerrainDetail::wall); ++detail) {
        Terrain terrain = Sketch({6, 6}, Kind::dirt).terrain();
        for_each_point(terrain.cells.bounds().grown(-4), [&](CellPoint at) {
            terrain.cells[at] = {Kind::shallow_water, Kind::dirt, static_cast<TerrainDetail>(detail), 0, false};
        });
        Image picture = picture_of(terrain, 8);
        EXPECT_EQ(std::ranges::count(seen, picture), 0) << detail;
        seen.push_back(std::move(picture));
    }
}

TEST(GroundPainter, LightensHighGroundAndShadesWhatLiesSouthEastOfIt) {
    const GroundPainter flat = painter_of(Sketch({14, 14}, Kind::dirt).terrain());
    const GroundPainter raised = painter_of(
        Sketch({14, 14}, Kind::dirt).with({3, 3, 11, 11}, Kind::cliff).with({4, 4, 10, 10}, Kind::dirt, 2).terrain());
    const auto change = [&](TileRect tiles) {
        return mean_of(picture_of(raised, tiles, 16)).brightness() / mean_of(picture_of(flat, tiles, 16)).brightness();
    };
    EXPECT_GT(change({6, 6, 8, 8}), 1.1);
    EXPECT_LT(change({11, 6, 12, 10}), 0.8);
    EXPECT_GT(change({1, 4, 2, 9}), 0.88);
    EXPECT_NEAR(change({0, 4, 1, 9}), 1, 0.02);
}

TEST(GroundPainter, RaisesARampSmoothlyFromOneLevelToTheNext) {
    for (const Kind middle : {Kind::ramp, Kind::dirt}) {
        const GroundPainter painter = painter_of(
            Sketch({4, 10}, Kind::dirt).with({0, 0, 4, 4}, Kind::dirt, 1).with({0, 4, 4, 6}, middle).terrain());
        EXPECT_FLOAT_EQ(paint::height_on(painter.map().landscape.heights, {64, 1e9F}), 0);
        EXPECT_FLOAT_EQ(paint::height_on(painter.map().landscape.heights, {-1e9F, -5}), 36);
        for (int y = 0; y < 319; ++y) {
            const float fall = paint::height_on(painter.map().landscape.heights, position_of({64, y})) -
                               paint::height_on(painter.map().landscape.heights, position_of({64, y + 1}));
            EXPECT_TRUE(fall >= 0 && fall < 1) << "a fall of " << fall << " at " << y;
        }
    }
}

TEST(GroundPainter, BuildsStairsBetweenMetalFloors) {
    const Sketch floors = Sketch({6, 14}, Kind::metal).with({0, 0, 6, 6}, Kind::metal, 1);
    const GroundPainter painter = painter_of(Sketch(floors).with({0, 6, 6, 8}, Kind::ramp).terrain());
    const Mean floor = mean_of(picture_of(painter, {0, 11, 6, 13}, 8));
    const Mean ramp = mean_of(picture_of(painter, {0, 6, 6, 7}, 8));
    EXPECT_GT(floor.blue, floor.red);
    EXPECT_GT(ramp.red, 1.1 * ramp.blue);
}

TEST(GroundPainter, LaysHighGroundOverTheTopOfItsCliffButNotLowGroundOverTheFoot) {
    const Terrain terrain =
        Sketch({12, 9}, Kind::snow).with({0, 0, 12, 3}, Kind::snow, 1).with({0, 3, 12, 6}, Kind::cliff).terrain();
    const Image picture = picture_of(terrain, 32);
    const auto snowy_share = [&](int y) {
        const auto is_snow = [](Pixel at) { return blue_of(at) > 130 && blue_of(at) > red_of(at); };
        return std::ranges::count_if(std::span(picture.view().row(y), picture.width()), is_snow) / 384.0;
    };
    EXPECT_GT(snowy_share(96 + 4), 0.8);
    // No more than a tile of what cannot be walked looks as if it could.
    EXPECT_EQ(snowy_share(96 + 32), 0);
    EXPECT_LT(snowy_share(192 - 12), 0.1);
}

TEST(GroundPainter, DrawsARoadAsATimberBridgeOnlyWhereWaterIsOnBothSides) {
    const GroundPainter painter = painter_of(Sketch({12, 18})
                                                 .with({0, 6, 12, 12}, Kind::deep_water)
                                                 .with({0, 12, 5, 18}, Kind::deep_water)
                                                 .with({5, 0, 7, 18}, Kind::road)
                                                 .terrain());
    const auto warmth = [&](int y) {
        const Mean mean = mean_of(picture_of(painter, {5, y, 7, y + 2}, 16));
        return mean.red / mean.blue;
    };
    EXPECT_LT(warmth(1), 1.15);
    EXPECT_GT(warmth(8), 1.4);
    EXPECT_LT(warmth(15), 1.15);
}

TEST(GroundPainter, LetsTheJungleGrowOverPartOfItsRuins) {
    Terrain terrain = Sketch({16, 16}).terrain();
    terrain.mood = Mood::jungle;
    std::ranges::fill(terrain.cells.values(), Cell{Kind::sidewalk, Kind::sidewalk, TerrainDetail::ruins});
    const Image picture = picture_of(terrain, 8);
    const auto green =
        std::ranges::count_if(picture.pixels(), [](Pixel at) { return green_of(at) > 1.7 * blue_of(at); });
    EXPECT_GT(green, 128 * 128 / 30);
    EXPECT_LT(green, 128 * 128 / 3);
}

Image picture_with_creep(const GroundPainter& painter, TileRect covered, int side) {
    TileGrid<std::uint8_t> creep({12, 12});
    for_each_point(covered, [&](TilePoint tile) { creep[tile] = 1; });
    Image picture({12 * side, 12 * side});
    for_each_point(creep.bounds(), [&](TilePoint tile) {
        painter.paint(tile, place_of(picture, tile, side), CreepNeighbours::of(creep, tile));
    });
    return picture;
}

// On snow, creep is what is dark.
bool is_creep(Pixel pixel) { return green_of(pixel) < 64; }

TEST(GroundPainter, GrowsCreepOverItsTilesAndLessThanATileBeyond) {
    const GroundPainter painter = painter_of(Sketch({12, 12}, Kind::snow).terrain());
    for (const TileRect covered : {TileRect{2, 3, 10, 9}, TileRect{5, 5, 6, 6}, TileRect{0, 0, 4, 12}}) {
        Image bare = picture_with_creep(painter, {}, 32);
        Image grown = picture_with_creep(painter, covered, 32);
        for_each_point(TileRect::of({12, 12}), [&](TilePoint tile) {
            const ImageView after = place_of(grown, tile, 32);
            int dark = 0;
            int changed = 0;
            for_each_point(ScreenRect::of({32, 32}), [&](ScreenPoint at) {
                dark += is_creep(after.at(at.x, at.y)) ? 1 : 0;
                changed += after.at(at.x, at.y) != place_of(bare, tile, 32).at(at.x, at.y) ? 1 : 0;
            });
            if (covered.contains(tile)) { EXPECT_GT(dark, 32 * 32 / 3) << tile.x << ", " << tile.y; }
            if (!covered.grown(1).contains(tile)) { EXPECT_EQ(changed, 0); }
        });
    }
}

TEST(GroundPainter, GivesCreepAWanderingEdgeAndNoSeams) {
    const GroundPainter painter = painter_of(Sketch({12, 12}, Kind::snow).terrain());
    const Image picture = picture_with_creep(painter, {0, 0, 12, 6}, 32);
    std::set<int> reaches;
    for (int x = 0; x < picture.width(); ++x) {
        int y = picture.height() - 1;
        while (y > 0 && !is_creep(picture.at(x, y))) { --y; }
        reaches.insert(y);
    }
    EXPECT_GT(reaches.size(), 12);
    for (const int side : {128, 48}) {
        const Image patch = picture_with_creep(painter, {1, 2, 11, 10}, side);
        EXPECT_NEAR(seam_ratio(patch, side, {1, 0}), 1, 0.2) << side;
        EXPECT_NEAR(seam_ratio(patch, side, {0, 1}), 1, 0.2) << side;
    }
}

TEST(GroundPainter, PaintsAMapOfOneTileOfAnyKindAndBeyondItsBorder) {
    for (std::size_t kind = 0; kind < terrain_names.size(); ++kind) {
        const GroundPainter painter = painter_of(Sketch({1, 1}, static_cast<Kind>(kind)).terrain());
        EXPECT_TRUE(is_opaque(picture_of(painter, {-2, -2, 3, 3}, 8))) << terrain_names[kind];
        EXPECT_LT(std::abs(paint::height_on(painter.map().landscape.heights, {16, 16})), 100) << terrain_names[kind];
    }
}

TEST(GroundPainter, NamesAMissingOrDamagedFile) {
    const FileTree built_in = test::built_in_data();
    const File moods = must(built_in.read("ground/moods.toml"));
    const File grass = must(built_in.read("ground/grass.material"));
    const Terrain terrain = Sketch({2, 2}).terrain();
    const auto refusal_with = [&](FileTree data, const std::string& name, Bytes content) {
        const test::ScratchFolder folder;
        folder.write("ground/" + name, content);
        must(data.add_folder(folder.path()));
        return test::refusal_of(try_painter(terrain, data));
    };
    EXPECT_THAT(test::refusal_of(try_painter(terrain, {})), HasSubstr("moods.toml"));
    EXPECT_THAT(refusal_with({}, "moods.toml", moods.bytes), HasSubstr("grass.material"));
    EXPECT_THAT(refusal_with(built_in, "grass.material", bytes_of("some other kind of file")),
                HasSubstr("grass.material: byte 0: not a ground material"));
    EXPECT_THAT(refusal_with(built_in, "grass.material", grass.bytes.first(grass.bytes.size() - 1)),
                HasSubstr("the level of side 4 needs 1024 bytes, 1023 left"));
    EXPECT_THAT(refusal_with(built_in, "grass.material", bytes_of({"CRGMAT01\1\0\0\0\1\0", 14})),
                HasSubstr("byte 8: the material has no tiles"));
    EXPECT_THAT(refusal_with(built_in, "grass.material", bytes_of("CRGMAT01zzzzzz")),
                HasSubstr("byte 8: a size is over the limit"));
    EXPECT_THAT(refusal_with(built_in, "moods.toml", bytes_of("[temperate]\ngras = [1, 2, 3]")),
                HasSubstr("moods.toml:2: "));
    EXPECT_THAT(refusal_with(built_in, "moods.toml", bytes_of("[temperate]\nshallows = 1\nfoam = 1\ndirt = [1]")),
                HasSubstr("expected three colours"));
}

TEST(SlowGroundPainter, PaintsLadderMapsWithinItsMemoryAndWithoutSeams) {
    SKIP_WITHOUT_CORPUS();
    for (const std::string name : {"fighting-spirit", "eclipse", "benzene", "polaris-rhapsody"}) {
        const Terrain terrain =
            must(load_starcraft_map(test::corpus_file("starcraft/maps/" + name + ".scx"), test::built_in_data()))
                .terrain;
        const GroundPainter painter = painter_of(terrain);
        EXPECT_LT(painter.resident_bytes(), std::size_t{48} << 20) << name;
        const Image picture = picture_of(painter, {20, 20, 60, 60}, 32);
        EXPECT_NEAR(seam_ratio(picture, 32, {1, 0}), 1, 0.2) << name;
        EXPECT_THAT(seam_ratio(picture, 32, {0, 1}), is_seamless_downwards()) << name;
    }
}

} // namespace
} // namespace craterline

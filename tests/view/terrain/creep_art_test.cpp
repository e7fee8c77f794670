#include <gtest/gtest.h>

#include "formats/starcraft/art/creep_edges.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline {
namespace {

using test::must;

constexpr int creep_side = 128;

// The texel `along` one side of a tile and `depth` in from it. `way` points out of that side.
Pixel by_side(const Image& tile, TilePoint way, int along, int depth = 0) {
    const int across = way.x + way.y > 0 ? creep_side - 1 - depth : depth;
    return way.x != 0 ? tile.at(across, along) : tile.at(along, across);
}

int step_between(Pixel a, Pixel b) { return std::abs(static_cast<int>(red_of(a)) - static_cast<int>(red_of(b))); }

std::vector<Image> fills() {
    const File file = must(test::built_in_data().read("ground/creep.dds.vr4"));
    const DdsGrp parsed = must(parse_dds_grp(file));
    std::vector<Image> tiles(parsed.frame_count());
    for (std::size_t frame = 0; frame < tiles.size(); ++frame) { tiles[frame] = parsed.decode(frame); }
    return tiles;
}

// Each frame where the engine puts it in its tile.
std::vector<Image> edges() {
    const File pictures_file = must(test::built_in_data().read("ground/creep.dds.grp"));
    const File offsets_file = must(test::built_in_data().read("ground/creep.grp"));
    const DdsGrp pictures = must(parse_dds_grp(pictures_file));
    const Grp offsets = must(parse_grp(offsets_file));
    std::vector<Image> tiles(pictures.frame_count(), Image({creep_side, creep_side}));
    for (std::size_t frame = 0; frame < tiles.size(); ++frame) {
        const Image picture = pictures.decode(frame);
        const TexelPoint offset = offsets.frames.at(frame).offset;
        const TexelPoint corner{std::min(4 * offset.x, creep_side - picture.width()),
                                std::min(4 * offset.y, creep_side - picture.height())};
        copy_pixels(picture.view(), tiles[frame].view().part(TexelRect::at(corner, picture.size())));
    }
    return tiles;
}

int covered_along(const Image& tile, TilePoint way) {
    int covered = 0;
    for (int along = 0; along < creep_side; ++along) { covered += alpha_of(by_side(tile, way, along)) > 200 ? 1 : 0; }
    return covered;
}

TEST(CreepArt, HasThirteenFillsOfWhichAnyTwoJoin) {
    const std::vector<Image> tiles = fills();
    ASSERT_EQ(tiles.size(), 13);
    for (const Image& first : tiles) {
        ASSERT_EQ(first.size(), (Size{creep_side, creep_side}));
        EXPECT_EQ(std::ranges::count(tiles, first), 1);
        for (const Image& second : tiles) {
            for (const TilePoint way : {TilePoint{1, 0}, TilePoint{0, 1}}) {
                int across = 0;
                int inside = 0;
                for (int along = 0; along < creep_side; ++along) {
                    across += step_between(by_side(first, way, along), by_side(second, TilePoint{} - way, along));
                    // Between two blocks of the compression, as the border is.
                    inside += step_between(by_side(first, way, along, 3), by_side(first, way, along, 4));
                }
                EXPECT_LT(across, 1.6 * inside);
            }
        }
    }
}

TEST(CreepArt, CoversEachSideOfAnEdgeThatTouchesCreep) {
    const std::vector<Image> tiles = edges();
    ASSERT_EQ(tiles.size(), 37);
    for (int mask = 0; mask < 256; ++mask) {
        for (const int bit : {1, 3, 4, 6}) {
            if ((mask >> bit & 1) == 0) { continue; }
            EXPECT_GT(covered_along(tiles.at(creep_edge_frame(mask)), creep_neighbours[bit]), creep_side - 8)
                << "mask " << mask;
        }
    }
}

TEST(CreepArt, JoinsAlongAStraightBorderAndLeavesTheFarSideBare) {
    const std::vector<Image> tiles = edges();
    for (const auto& [mask, away] :
         {std::pair{0xE0, TilePoint{0, 1}}, {0x07, {0, -1}}, {0x94, {1, 0}}, {0x29, {-1, 0}}}) {
        const Image& tile = tiles.at(creep_edge_frame(mask));
        EXPECT_EQ(covered_along(tile, away), 0);
        EXPECT_GT(covered_along(tile, {away.y, away.x}), 0);
        EXPECT_NEAR(covered_along(tile, {away.y, away.x}), covered_along(tile, {-away.y, -away.x}), 2);
    }
}

} // namespace
} // namespace craterline

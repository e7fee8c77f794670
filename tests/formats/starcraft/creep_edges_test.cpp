#include "formats/starcraft/art/creep_edges.hpp"

#include <sstream>

#include <gmock/gmock.h>

namespace craterline {
namespace {

TEST(CreepEdges, GiveTheGamesFrameForEveryNeighbourhood) {
    // A row for each high hex digit of the mask; a dot is no edge.
    std::istringstream table(R"(
         .  .  6 17  .  . 11 21 15 15 19 19 15 15 33 33
         4  4 12 31  4  4 12 31 27 27 34 34 27 27 34 34
         .  .  6 17  .  . 11 21 15 15 19 19 15 15 33 33
         4  4 12 31  4  4 12 31 27 27 34 34 27 27 34 34
         0  0  7 18  0  0 13 22 16 16 20 20 16 16 35 35
         5  5 14 32  5  5 14 32 28 28 36 36 28 28 36 36
         2  2  9 20  2  2 24 35 16 16 20 20 16 16 35 35
        23 23 25 36 23 23 25 36 28 28 36 36 28 28 36 36
         .  .  6 17  .  . 11 21 15 15 19 19 15 15 33 33
         4  4 12 31  4  4 12 31 27 27 34 34 27 27 34 34
         .  .  6 17  .  . 11 21 15 15 19 19 15 15 33 33
         4  4 12 31  4  4 12 31 27 27 34 34 27 27 34 34
         1  1  8 29  1  1 14 32 26 26 30 30 26 26 36 36
         5  5 14 32  5  5 14 32 28 28 36 36 28 28 36 36
         3  3 10 30  3  3 25 36 26 26 30 30 26 26 36 36
        23 23 25 36 23 23 25 36 28 28 36 36 28 28 36 36)");
    for (int mask = 0; mask < 256; ++mask) {
        std::string frame;
        table >> frame;
        EXPECT_EQ(creep_edge_frame(mask), frame == "." ? -1 : std::stoi(frame)) << mask;
    }
}

TEST(CreepEdges, HaveTheirKeysInRisingOrder) {
    EXPECT_THAT(
        creep_edge_keys,
        testing::ElementsAreArray({2,  3,  6,  7,  9,  11, 16, 18,  19,  22,  23,  24,  25,  26,  27,  36,  38,  48, 50,
                                   52, 54, 56, 58, 79, 94, 95, 103, 109, 111, 115, 119, 121, 123, 124, 125, 126, 127}));
}

TEST(CreepEdges, CountNeighboursBackwardsFromTheSouthEast) {
    std::vector<TilePoint> expected;
    for (const int y : {1, 0, -1}) {
        for (const int x : {1, 0, -1}) {
            if (x != 0 || y != 0) { expected.push_back({x, y}); }
        }
    }
    EXPECT_THAT(creep_neighbours, testing::ElementsAreArray(expected));
}

} // namespace
} // namespace craterline

#include "base/coordinates.hpp"

#include "base/pixel.hpp"
#include "support/property.hpp"

namespace craterline::test {

TEST(Coordinates, PutTheMapPixelWestOfTheOriginInTheTileWestOfIt) {
    EXPECT_EQ(tile_at(MapPoint{-1, 32}), (TilePoint{-1, 1}));
    EXPECT_EQ(tile_at(MapPosition{-0.25F, 31.9F}), (TilePoint{-1, 0}));
    EXPECT_EQ(tiles_under({-1, 0, 33, 32}), (TileRect{-1, 0, 2, 1}));
}

TEST(Coordinates, RoundAsTheStandardLibraryDoes) {
    check_property([] {
        const int value = *rc::gen::inRange(-100000, 100000);
        const int divisor = *rc::gen::inRange(1, 200);
        const double ratio = static_cast<double>(value) / divisor;
        RC_ASSERT(floor_div(value, divisor) == std::floor(ratio));
        RC_ASSERT(ceil_div(value, divisor) == std::ceil(ratio));
        RC_ASSERT(floor_to_int(ratio) == std::floor(ratio));
    });
}

TEST(Pixels, MultiplyRoundsToTheNearest) {
    for (unsigned a = 0; a < 256; ++a) {
        for (unsigned b = 0; b < 256; ++b) { ASSERT_EQ(multiply_255(a, b), std::lround(a * b / 255.0)); }
    }
}

} // namespace craterline::test

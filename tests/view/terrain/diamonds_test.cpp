#include "view/terrain/layers/diamonds.hpp"

#include <gtest/gtest.h>

namespace craterline::paint {
namespace {

// The outline of the diamonds whose centres have `across * x + down * y < limit`, in texels, should be the line halfway
// between the last of them and the next.
void expect_straight(int across, int down, int limit) {
    const Diamonds outline({0, 0}, 128, [&](CellPoint at) { return 32 * (across * at.x + down * at.y) < limit; });
    for (int y = 0; y < 128; ++y) {
        const Row row = outline.row(y);
        for (int x = 0; x < 128; ++x) {
            const double distance = (limit - across * (x + 0.5) - down * (y + 0.5)) / std::hypot(across, down);
            ASSERT_NEAR(row[x], std::clamp(distance, -32.0, 32.0), 0.01) << x << ", " << y;
        }
    }
}

TEST(Diamonds, MakeAStraightEdgeFromNorthToSouth) { expect_straight(1, 0, 96); }
TEST(Diamonds, MakeAStraightEdgeFromWestToEast) { expect_straight(0, 1, 48); }

TEST(Diamonds, MakeStraightDiagonals) {
    expect_straight(1, 2, 128);
    expect_straight(-1, 2, 0);
}

} // namespace
} // namespace craterline::paint

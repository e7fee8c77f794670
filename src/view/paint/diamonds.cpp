#include "view/paint/diamonds.hpp"

namespace craterline::paint {
namespace {

// Without a branch.
float lesser(float a, float b) { return a - positive(a - b); }
float greater(float a, float b) { return a + positive(b - a); }

} // namespace

Row Diamonds::row(int y) const {
    const float step = static_cast<float>(finest_side) / side_;
    const float down = (y + 0.5F) * step;
    const int row_above = y * cells_per_tile / side_;
    Row distance;
    // Each pixel is nearest to one point where four diamonds meet, and only those four matter to it.
    for (int column = 0, start = 0; column <= 2; ++column) {
        const int meeting = row_above + (is_diamond(column, row_above) ? 1 : 0);
        const float dy = down - meeting * diamond_half_height;
        const float centre = column * diamond_half_width;
        const int end = std::min(side_, round_to_int((centre + diamond_half_width - 2 * std::abs(dy)) / step));
        const auto sign = [&](int dx, int down_by) {
            return inside_[meeting + down_by + 1][column + dx + 1] ? 1.0F : -1.0F;
        };
        const float north = sign(0, -1) * diamond_half_height;
        const float south = sign(0, 1) * diamond_half_height;
        const float west = sign(-1, 0) * diamond_half_height;
        const float east = sign(1, 0) * diamond_half_height;
        if (north == south && west == east && north == west) {
            std::fill(distance.begin() + start, distance.begin() + end, north);
            start = end;
        }
        for (; start < end; ++start) {
            const float dx = ((start + 0.5F) * step - centre) * 0.5F;
            const float to_north = positive(dy + std::abs(dx));
            const float to_south = positive(std::abs(dx) - dy);
            const float to_west = positive(dx + std::abs(dy));
            const float to_east = positive(std::abs(dy) - dx);
            // A diamond on the wrong side counts as out of reach.
            const auto nearest = [&](float wrong) {
                return lesser(lesser(greater(to_north, wrong * north), greater(to_south, wrong * south)),
                              lesser(greater(to_west, wrong * west), greater(to_east, wrong * east)));
            };
            distance[start] = nearest(1) - nearest(-1);
        }
    }
    return distance;
}

} // namespace craterline::paint

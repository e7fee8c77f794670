#pragma once

#include "base/grid.hpp"
#include "base/math/vectors.hpp"

namespace craterline {

// The mean over a box centred on each point, with the border repeated beyond it. A side may be any length, and
// cuts its outermost points to fit. Rows are blurred across into a ring, and the ring is summed down into the grid as
// that is read.
template <class Value, class Space>
Grid<Value, Space> box_blurred(Grid<Value, Space> grid, vec2 box) {
    const auto [width, height] = grid.size();
    box = max(box, 1.0F);
    const Size reach{-floor_to_int((1 - box.x) / 2), -floor_to_int((1 - box.y) / 2)};
    const auto weight_of = [](int from_centre, float side) {
        return std::min((side + 1) / 2 - static_cast<float>(std::abs(from_centre)), 1.0F) / side;
    };
    const auto add_scaled = [](std::span<Value> sum, const Value* values, float weight) {
        for (std::size_t x = 0; x < sum.size(); ++x) { sum[x] += values[x] * weight; }
    };

    const int ring_rows = 2 * reach.height + 1;
    std::vector<Value> ring(static_cast<std::size_t>(width) * ring_rows);
    const auto ring_row = [&](int index) { return std::span(ring).subspan(index % ring_rows * width, width); };
    std::vector<Value> padded(width + 2 * reach.width);
    for (int index = 0; index < height + 2 * reach.height; ++index) {
        const Value* const source = &grid.nearest({0, index - reach.height});
        std::fill_n(padded.begin(), reach.width, source[0]);
        std::copy_n(source, width, padded.begin() + reach.width);
        std::fill_n(padded.rbegin(), reach.width, source[width - 1]);
        std::ranges::fill(ring_row(index), Value{});
        for (int tap = 0; tap <= 2 * reach.width; ++tap) {
            add_scaled(ring_row(index), &padded[tap], weight_of(tap - reach.width, box.x));
        }

        const int y = index - 2 * reach.height;
        if (y < 0) { continue; }
        const std::span out(&grid[{0, y}], width);
        std::ranges::fill(out, Value{});
        for (int tap = 0; tap < ring_rows; ++tap) {
            add_scaled(out, ring_row(y + tap).data(), weight_of(tap - reach.height, box.y));
        }
    }
    return grid;
}

} // namespace craterline

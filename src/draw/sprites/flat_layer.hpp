#pragma once

#include "base/grid.hpp"
#include "draw/cpu_backend.hpp"

namespace craterline {

// Many overlapping items that seldom change, such as a GUI, flattened into sprites that do not overlap. Only the cells
// whose items have changed are drawn again.
class FlatLayer {
public:
    // `keys` tells the items' sprites apart, since an address may be used again. The sprites need not outlive the call.
    void update(Size size, std::span<const DrawItem> items, std::span<const std::uint64_t> keys);

    std::span<const DrawItem> items() const { return flattened_; }
    std::size_t cells_drawn() const { return cells_drawn_; }

private:
    static constexpr Size cell_size{256, 64};
    struct Cell {
        std::vector<std::int64_t> recipe; // all that its pixels depend on
        Sprite sprite;
    };

    Size size_;
    std::vector<Cell> cells_;
    std::vector<DrawItem> flattened_;
    std::size_t cells_drawn_ = 0;
};

} // namespace craterline

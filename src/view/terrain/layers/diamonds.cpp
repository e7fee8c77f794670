#include "view/terrain/layers/diamonds.hpp"

namespace craterline::paint {

Crossing Diamonds::crossing(int column, int row) const {
    const bool north = has(column, row - 1);
    return Crossing::between(column, row, has(column - 1, row) == north, has(column + 1, row) == north);
}

// Marching squares, round each point where four diamonds meet.
void Diamonds::trace() {
    constexpr float half = diamond_half_width / 2;
    for_each_point(Rect<Cells>{0, -1, 3, cells_per_tile + 2}, [&](CellPoint at) {
        if (is_diamond(at.x, at.y)) { return; }
        const bool north = has(at.x, at.y - 1);
        if (north != has(at.x, at.y + 1)) {
            const Crossing line = crossing(at.x, at.y);
            edges_[edge_count_++] = {line.x, line.y, half, half * line.slope};
            return;
        }
        for (const int way : {-1, 1}) {
            if (has(at.x + way, at.y) == north) { continue; }
            edges_[edge_count_++] = {at.x * diamond_half_width + way * half, at.y * diamond_half_height, 0, half / 2};
        }
    });
}

} // namespace craterline::paint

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

CRATERLINE_ALSO_FOR_AVX2 Row Diamonds::row(int y) const {
    const int count = side_;
    const float step = static_cast<float>(finest_side) / count;
    const float down = (y + 0.5F) * step;
    Row distance;
    std::fill_n(distance.begin(), count, diamond_half_height * diamond_half_height);
    for (const Edge edge : std::span(edges_).first(edge_count_)) {
        const float dy = down - edge.y;
        if (std::abs(dy) >= diamond_half_height + std::abs(edge.half_y)) { continue; }
        const float scale = 0.5F / (edge.half_x * edge.half_x + edge.half_y * edge.half_y);
        for (int x = 0; x < count; ++x) {
            const float dx = (x + 0.5F) * step - edge.x;
            const float along = 2 * saturate(0.5F + (dx * edge.half_x + dy * edge.half_y) * scale) - 1;
            const float off_x = dx - along * edge.half_x;
            const float off_y = dy - along * edge.half_y;
            const float square = off_x * off_x + off_y * off_y;
            distance[x] = square < distance[x] ? square : distance[x];
        }
    }
    for (int x = 0; x < count; ++x) { distance[x] = std::sqrt(distance[x]); }

    const int run = count / cells_per_tile;
    for (int cell = 0; cell < cells_per_tile; ++cell) {
        const int column = diamond_column(cell);
        const int meeting = y / run + (is_diamond(column, y / run) ? 1 : 0);
        const Crossing line = crossing(column, meeting);
        const float above = has(column, meeting - 1) ? 1 : -1;
        const float below = has(column, meeting + 1) ? 1 : -1;
        for (int x = cell * run; x < (cell + 1) * run; ++x) {
            distance[x] *= down < line.y_at((x + 0.5F) * step) ? above : below;
        }
    }
    return distance;
}

} // namespace craterline::paint

#include "draw/band.hpp"

namespace craterline {
namespace {

struct RowRange {
    int first, last;
};

RowRange cell_rows_in(const Band& band, const CellLayout& cells) {
    return {(band.top - cells.corner.y) / cells.side, ceil_div(band.bottom - cells.corner.y, cells.side)};
}

ScreenRect cell_area(const CellLayout& cells, int column, int row, int count = 1) {
    return ScreenRect::at(cells.corner + ScreenPoint{column * cells.side, row * cells.side},
                          {count * cells.side, cells.side});
}

} // namespace

void draw_ground(const Band& band, const DrawList& list) {
    const CellLayout& cells = list.cells;
    const auto [first, last] = cell_rows_in(band, cells);
    for (int row = first; row < last; ++row) {
        for (int column = 0; column < cells.columns; ++column) {
            const ScreenRect cell = cell_area(cells, column, row);
            const ScreenRect shown = cell.clipped(band.area());
            if (const Pixel* pixels = list.ground[row * cells.columns + column]) {
                const ConstImageView tile{pixels, cells.side, cells.side, cells.side};
                band.kernels->copy_area(tile.part(shown.moved({-cell.left, -cell.top})), band.target.part(shown));
            } else {
                fill_pixels(band.target.part(shown), black);
            }
        }
    }
}

void draw_fog(const Band& band, const DrawList& list) {
    const CellLayout& cells = list.cells;
    std::array<std::uint32_t, largest_cell_side> weights{};
    for (int i = 0; i < cells.side; ++i) { weights[i] = (2 * i + 1) * 128 / cells.side * 0x10001U; }

    const auto [first, last] = cell_rows_in(band, cells);
    for (int row = first; row < last; ++row) {
        const std::uint8_t* above = &list.light[row * (cells.columns + 1)];
        const std::uint8_t* below = above + cells.columns + 1;
        for (int column = 0; column < cells.columns;) {
            const unsigned light = above[column];
            int even = 0; // cells from here on that are lit evenly
            while (column + even < cells.columns && below[column] == light && above[column + even + 1] == light &&
                   below[column + even + 1] == light) {
                ++even;
            }
            const ScreenRect area = cell_area(cells, column, row, std::max(even, 1));
            const ScreenRect shown = area.clipped(band.area());
            if (even == 0) {
                band.kernels->dim_area_by_ramp(band.target.part(shown),
                                               {light, above[column + 1], below[column], below[column + 1],
                                                &weights[shown.left - area.left], &weights[shown.top - area.top]});
            } else if (light == 0) {
                fill_pixels(band.target.part(shown), black);
            } else if (light != full_light) {
                band.kernels->dim_area(band.target.part(shown), light);
            }
            column += std::max(even, 1);
        }
    }
}

} // namespace craterline

#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

struct RowRange {
    int first, last;
};

RowRange cell_rows_in(const Band& band, const CellLayout& cells) {
    return {(band.top - cells.corner.y) / cells.side, ceil_div(band.area().bottom - cells.corner.y, cells.side)};
}

ScreenRect cell_area(const CellLayout& cells, int column, int row, int count = 1) {
    return ScreenRect::at(cells.corner + ScreenPoint{column * cells.side, row * cells.side},
                          {count * cells.side, cells.side});
}

// The light of a row of cells, from that at their corners.
class FogRow {
public:
    void spread(const CellLayout& cells, const std::uint8_t* above) {
        const int side = cells.side;
        const std::uint8_t* below = above + cells.columns + 1;
        if (std::ssize(weights_) != side) {
            weights_.resize(side);
            for (int i = 0; i < side; ++i) { weights_[i] = (2 * i + 1) * 128 / side; }
        }
        top_.resize(static_cast<std::size_t>(cells.columns) * side);
        bottom_.resize(top_.size());
        lines_.resize(top_.size());
        Fogging last = Fogging::varied;
        for (int column = 0, x = 0; column < cells.columns; ++column, x += side) {
            ramp(above[column], above[column + 1], &top_[x]);
            ramp(below[column], below[column + 1], &bottom_[x]);
            const Fogging fogging = fogging_of(above + column, below + column);
            std::fill_n(&lines_[x], side, fogging);
            const int straddling = fogging == last ? 0 : std::min(x, line_pixels - 1);
            std::fill_n(&lines_[x - straddling], straddling, Fogging::varied);
            last = fogging;
        }
    }

    LightRows from(ScreenPoint at) const { return {&top_[at.x], &bottom_[at.x], &lines_[at.x], &weights_[at.y]}; }

private:
    static Fogging fogging_of(const std::uint8_t* above, const std::uint8_t* below) {
        if (above[1] != above[0] || below[0] != above[0] || below[1] != above[0]) { return Fogging::varied; }
        if (above[0] == full_light) { return Fogging::none; }
        return above[0] == 128 ? Fogging::half : Fogging::varied;
    }

    // `between`, in 16 bits so that it vectorises well. The slope wraps, and the sum wraps back.
    void ramp(std::uint8_t left, std::uint8_t right, std::uint8_t* __restrict out) const {
        const auto start = static_cast<std::uint16_t>(left * 256 + 128);
        const auto slope = static_cast<std::uint16_t>(right - left);
        for (const std::uint8_t weight : weights_) { *out++ = static_cast<std::uint16_t>(start + slope * weight) >> 8; }
    }

    std::vector<std::uint8_t> weights_, top_, bottom_;
    std::vector<Fogging> lines_;
};

// The same where the cells are stretched over a backdrop, and so start between pixels.
class StretchedFog {
public:
    void draw(const Band& band, const DrawList& list, const Canvas& out) {
        columns_.fit(list.cells.columns, list.backdrop.width);
        rows_.fit(list.cells.rows, list.backdrop.height);
        lines_.assign(list.backdrop.width, Fogging::varied);
        for (int top = band.top, end = top, last_row = -2; top < band.area().bottom; top = end) {
            const int row = rows_.cells[top];
            while (end < band.area().bottom && rows_.cells[end] == row) { ++end; }
            std::exchange(last_row, row) == row - 1 ? std::swap(top_, bottom_) : spread(list, row, top_);
            spread(list, row + 1, bottom_);
            const ScreenRect area{0, top, band.pixels.width, end};
            band.kernels->light_area(band.part(area), out.part(area.moved({0, -band.top})),
                                     {top_.data(), bottom_.data(), lines_.data(), &rows_.weights[top]}, false);
        }
    }

private:
    // The cell under the middle of each pixel, and how far across it that is, of 256.
    struct Axis {
        void fit(int count, int pixels) {
            if (std::exchange(fitted, count) == count && std::ssize(cells) == pixels) { return; }
            cells.resize(pixels);
            weights.resize(pixels);
            for (int i = 0; i < pixels; ++i) {
                const std::int64_t place = (2 * std::int64_t{i} + 1) * count * 128 / pixels;
                cells[i] = static_cast<int>(place >> 8);
                weights[i] = static_cast<std::uint8_t>(place);
            }
        }

        int fitted = 0;
        std::vector<int> cells;
        std::vector<std::uint8_t> weights;
    };

    void spread(const DrawList& list, int row, std::vector<std::uint8_t>& out) const {
        const std::uint8_t* const corners = &list.light[static_cast<std::size_t>(row) * (list.cells.columns + 1)];
        out.resize(columns_.cells.size());
        std::ranges::transform(columns_.cells, columns_.weights, out.begin(), [corners](int cell, unsigned weight) {
            return static_cast<std::uint8_t>(between(corners[cell], corners[cell + 1], weight));
        });
    }

    Axis columns_, rows_;
    std::vector<std::uint8_t> top_, bottom_;
    std::vector<Fogging> lines_;
};

} // namespace

void draw_ground(const Band& band, const DrawList& list) {
    if (list.ground.empty()) { return copy_pixels(list.backdrop.part(band.area()), band.pixels); }
    const CellLayout& cells = list.cells;
    const auto [first, last] = cell_rows_in(band, cells);
    for (int row = first; row < last; ++row) {
        for (int column = 0; column < cells.columns; ++column) {
            const ScreenRect cell = cell_area(cells, column, row);
            const ScreenRect shown = cell.clipped(band.area());
            const int index = row * cells.columns + column;
            if (const Pixel* pixels = list.ground[index]) {
                const ConstImageView tile{pixels, cells.side, cells.side, cells.side};
                const std::size_t ahead = std::min<std::size_t>(index + 2, list.ground.size() - 1);
                const ScreenRect inside = shown.moved({-cell.left, -cell.top});
                band.kernels->copy_area(tile.part(inside), band.part(shown),
                                        (list.ground[ahead] ? list.ground[ahead] : pixels) + inside.top * cells.side);
            } else {
                fill_pixels(band.part(shown), black);
            }
        }
    }
}

void draw_through_fog(const Band& band, const DrawList& list, const Canvas& out, bool streamed) {
    if (list.light.empty()) {
        band.kernels->light_area(band.pixels, out, {}, streamed);
        return;
    }
    if (list.backdrop.pixels) {
        thread_local StretchedFog stretched;
        return stretched.draw(band, list, out);
    }
    const CellLayout& cells = list.cells;
    thread_local FogRow fog;
    const auto [first, last] = cell_rows_in(band, cells);
    for (int row = first; row < last; ++row) {
        const ScreenRect area = cell_area(cells, 0, row, cells.columns);
        const ScreenRect shown = area.clipped(band.area());
        fog.spread(cells, &list.light[row * (cells.columns + 1)]);
        band.kernels->light_area(band.part(shown), out.part(shown.moved({0, -band.top})),
                                 fog.from(shown.corner() - area.corner()), streamed);
    }
}

} // namespace craterline

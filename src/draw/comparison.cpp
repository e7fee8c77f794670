#include "draw/comparison.hpp"

#include "base/grid.hpp"

namespace craterline {
namespace {

constexpr int cluster_side = 12; // differences this near to each other share a frame
constexpr int gap = 8;
constexpr Pixel mark_color = opaque(0xFF30C0);

ScreenRect joined(ScreenRect a, ScreenRect b) { return a.empty() ? b : a.joined(b); }

// Empties the cells that it takes.
ScreenRect take_place(Grid<ScreenRect, ScreenPixels>& cells, ScreenPoint start) {
    ScreenRect place;
    for (std::vector open{start}; !open.empty();) {
        const ScreenPoint at = open.back();
        open.pop_back();
        for_each_point(ScreenRect::at(at, {1, 1}).grown(1).clipped(cells.bounds()), [&](ScreenPoint near) {
            if (cells[near].empty()) { return; }
            place = joined(place, cells[near]);
            cells[near] = {};
            open.push_back(near);
        });
    }
    return place;
}

void draw_side(const Image& source, std::span<const ScreenRect> places, ImageView side) {
    for_each_point(ScreenRect::of(source.size()),
                   [&](ScreenPoint at) { side.at(at.x, at.y) = over(source.at(at.x, at.y), side.at(at.x, at.y)); });
    for (const ScreenRect place : places) {
        const ScreenRect outer = place.grown(4).clipped(ScreenRect::of(side.size()));
        const ScreenRect inner = outer.grown(-2);
        for_each_point(outer, [&](ScreenPoint at) {
            if (!inner.contains(at)) { side.at(at.x, at.y) = mark_color; }
        });
    }
}

} // namespace

Comparison compare(const Image& left, const Image& right) {
    const Size size{std::max(left.width(), right.width()), std::max(left.height(), right.height())};
    Comparison comparison{Image({2 * size.width + gap, size.height}, opaque(0x808080))};
    Grid<ScreenRect, ScreenPixels> cells({ceil_div(size.width, cluster_side), ceil_div(size.height, cluster_side)});
    for_each_point(ScreenRect::of(size), [&](ScreenPoint at) {
        const auto pixel_of = [&](const Image& image) {
            return ScreenRect::of(image.size()).contains(at) ? std::int64_t{image.at(at.x, at.y)} : -1;
        };
        if (pixel_of(left) == pixel_of(right)) { return; }
        ++comparison.differing_pixels;
        ScreenRect& marked = cells[{at.x / cluster_side, at.y / cluster_side}];
        marked = joined(marked, ScreenRect::at(at, {1, 1}));
    });
    for_each_point(cells.bounds(), [&](ScreenPoint at) {
        if (!cells[at].empty()) { comparison.places.push_back(take_place(cells, at)); }
    });
    draw_side(left, comparison.places, comparison.picture.view().part(ScreenRect::of(size)));
    draw_side(right, comparison.places, comparison.picture.view().part(ScreenRect::at({size.width + gap, 0}, size)));
    return comparison;
}

} // namespace craterline

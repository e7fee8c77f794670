#include "tools/browser/editor/window_drag.hpp"

namespace craterline::browse {
namespace {

// A rectangle along one axis.
struct Extent {
    int start, end;

    int middle() const { return floor_div(start + end, 2); }
};

struct Pull {
    int by;
    std::optional<int> guide;
};

Grip grip_along(Extent extent, int point, int reach) {
    const int inwards = std::min(reach, (extent.end - extent.start) / 4); // leaves a small window a middle to hold
    if (point < extent.start + inwards) { return Grip::start; }
    return point >= extent.end - inwards ? Grip::end : Grip::none;
}

Pull snapped(Extent from, Grip grip, int by, const std::vector<Extent>& others, const Snapping& snapping) {
    const int leading = (grip == Grip::end ? from.end : from.start) + by;
    Pull pull{by + floor_div(leading + snapping.grid / 2, snapping.grid) * snapping.grid - leading, std::nullopt};
    int nearest = snapping.reach + 1;
    const auto attract = [&](int own, int line) {
        if (std::abs(line - own - by) >= nearest) { return; }
        nearest = std::abs(line - own - by);
        pull = {line - own, line};
    };
    for (const Extent other : others) {
        for (const int line : {other.start, other.end}) {
            if (grip != Grip::end) { attract(from.start, line); }
            if (grip != Grip::start) { attract(from.end, line); }
        }
        if (grip == Grip::both) { attract(from.middle(), other.middle()); }
    }
    return pull;
}

std::optional<int> drag_along(Extent& extent, Grip grip, int by, const std::vector<Extent>& others,
                              const Snapping& snapping) {
    if (grip == Grip::none || by == 0) { return std::nullopt; }
    const Pull pull = snapped(extent, grip, by, others, snapping);
    if (grip == Grip::both) { extent = {extent.start + pull.by, extent.end + pull.by}; }
    if (grip == Grip::start) { extent.start = std::min(extent.start + pull.by, extent.end - 1); }
    if (grip == Grip::end) { extent.end = std::max(extent.end + pull.by, extent.start + 1); }
    return pull.guide;
}

} // namespace

std::optional<Grips> grips_at(ScreenRect area, ScreenPoint point, int reach) {
    if (!area.grown(reach).contains(point)) { return std::nullopt; }
    const Grips edges{grip_along({area.left, area.right}, point.x, reach),
                      grip_along({area.top, area.bottom}, point.y, reach)};
    return edges.across == Grip::none && edges.down == Grip::none ? Grips() : edges;
}

Dragged drag_window(ScreenRect from, Grips grips, ScreenPoint by, const Snapping& snapping) {
    std::vector<Extent> columns;
    std::vector<Extent> rows;
    for (const ScreenRect other : snapping.others) {
        columns.push_back({other.left, other.right});
        rows.push_back({other.top, other.bottom});
    }
    Extent across{from.left, from.right};
    Extent down{from.top, from.bottom};
    const std::optional<int> guide_x = drag_along(across, grips.across, by.x, columns, snapping);
    const std::optional<int> guide_y = drag_along(down, grips.down, by.y, rows, snapping);
    return {{across.start, down.start, across.end, down.end}, guide_x, guide_y};
}

} // namespace craterline::browse

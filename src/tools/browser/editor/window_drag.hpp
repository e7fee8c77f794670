#pragma once

#include <optional>
#include <vector>

#include "base/coordinates.hpp"

// Where a window goes when it is dragged. All is in the units of its SCREENRECT.
namespace craterline::browse {

// Which edges follow the pointer along one axis.
enum class Grip : std::uint8_t { none, start, end, both };

struct Grips {
    Grip across = Grip::both, down = Grip::both;

    bool moves() const { return across == Grip::both; }
};

// The edges within `reach` of the point, or all for a point well inside. None for one outside.
std::optional<Grips> grips_at(ScreenRect area, ScreenPoint point, int reach);

struct Snapping {
    std::vector<ScreenRect> others; // whose edges and middles attract, within `reach`
    int reach = 0;
    int grid = 1;
};

struct Dragged {
    ScreenRect rect;
    std::optional<int> guide_x, guide_y; // what it has snapped to
};

// An edge stops short of the opposite one, and an axis along which the pointer has not moved stays as it was.
Dragged drag_window(ScreenRect from, Grips grips, ScreenPoint by, const Snapping& snapping);

} // namespace craterline::browse

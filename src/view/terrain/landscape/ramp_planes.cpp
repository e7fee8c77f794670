#include "view/terrain/landscape/ramp_planes.hpp"

#include <utility>

#include "view/terrain/landscape/landscape.hpp"

namespace craterline::paint {
namespace {

// The ways that a built slope can run: square to an edge that is level, upright or a 2:1 diagonal.
constexpr std::array<CellPoint, 4> ways{{{1, 2}, {-1, 2}, {1, 0}, {0, 1}}};

struct Plane {
    CellPoint way;
    double rise = 0, base = 0;
    double fit = 0; // the share of the variation in height that it explains

    float at(CellPoint cell) const { return static_cast<float>(base + rise * (cell.x * way.x + cell.y * way.y)); }
};

// By least squares.
Plane plane_along(CellPoint way, std::span<const CellPoint> cells, const FloatField& heights) {
    const auto along = [&](CellPoint at) { return at.x * way.x + at.y * way.y; };
    const auto count = static_cast<double>(cells.size());
    double mean_along = 0;
    double mean_height = 0;
    for (const CellPoint at : cells) {
        mean_along += along(at) / count;
        mean_height += heights[at] / count;
    }
    double runs = 1e-6;
    double climbs = 1e-6;
    double both = 0;
    for (const CellPoint at : cells) {
        const double run = along(at) - mean_along;
        const double climb = heights[at] - mean_height;
        runs += run * run;
        climbs += climb * climb;
        both += run * climb;
    }
    return {way, both / runs, mean_height - both / runs * mean_along, both * both / (runs * climbs)};
}

void flatten(std::span<const CellPoint> flight, FloatField& heights, const LandformGrid& landforms) {
    constexpr double least_fit = 0.7;
    Plane best;
    for (const CellPoint way : ways) {
        if (const Plane plane = plane_along(way, flight, heights); plane.fit > best.fit) { best = plane; }
    }
    if (best.fit < least_fit) { return; }
    const auto [foot, head] = std::ranges::minmax(flight, {}, [&](CellPoint at) { return landforms[at].level; });
    const float least = landforms[foot].level * level_height;
    const float most = landforms[head].level * level_height;
    for (const CellPoint cell : flight) {
        for_each_point(Rect<Cells>::at(cell, {1, 1}).grown(2).clipped(heights.bounds()),
                       [&](CellPoint at) { heights[at] = std::clamp(best.at(at), least, most); });
    }
}

} // namespace

void flatten_stairs(FloatField& heights, const LandformGrid& landforms) {
    CellGrid<std::uint8_t> seen(landforms.size());
    std::vector<CellPoint> flight;
    const auto join = [&](CellPoint at) {
        const bool is_stair =
            landforms.contains(at) && landforms[at].form == Landform::ramp && is_paving(landforms[at].ground);
        if (is_stair && std::exchange(seen[at], 1) == 0) { flight.push_back(at); }
    };
    for_each_point(landforms.bounds(), [&](CellPoint start) {
        flight.clear();
        join(start);
        for (std::size_t i = 0; i < flight.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
            for (const CellPoint side : {CellPoint{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) { join(flight[i] + side); }
        }
        if (!flight.empty()) { flatten(flight, heights, landforms); }
    });
}

} // namespace craterline::paint

#include "view/terrain/landscape/heights.hpp"

#include <utility>

#include "view/terrain/landscape/ramp_planes.hpp"

namespace craterline::paint {
namespace {

constexpr float ridge_height = 30;
constexpr float parapet_height = 24;
constexpr float hollow_depth = 9, bank_depth = hollow_depth * 0.3F;
constexpr float risen_at_edge = 0.8F, rise_per_cell = 0.4F; // of a cliff, towards the high ground that overhangs it

// Cells to the nearest ground of each level.
using Reach = std::array<float, 3>;

// The levels that a map gives inside a cliff follow no slope, so only the ground on either side counts.
float slope_between(const Reach& reach) {
    // cells
    constexpr float nearest = 0.1F;
    constexpr float farthest_beyond_nearest = 12;
    float sum = 0;
    float weights = 0;
    for (std::size_t level = 0; level < reach.size(); ++level) {
        const float weight = positive(1 / std::max(reach[level] - 0.5F, nearest) -
                                      1 / (std::ranges::min(reach) + farthest_beyond_nearest));
        sum += weight * level;
        weights += weight;
    }
    return level_height * sum / weights;
}

// A cliff with the same level all round, or one too wide to be a single slope, rises as a ridge.
float ridge(Reach reach) {
    // cells
    constexpr float slope_width = 4.5F;
    constexpr float widest_slope = 10;
    constexpr float fade = 8;
    std::ranges::sort(reach);
    return ridge_height * saturate((reach[0] - 0.5F) / slope_width) *
           saturate((reach[0] + reach[1] - widest_slope) / fade);
}

// The level whose ground overhangs the cliff at a cell, and how far inside its edge the cell is.
struct CliffEdge {
    std::size_t level = 0;
    float inside = -cliff_edge_span;
};

CliffEdge cliff_edge_of(const Reach& reach) {
    // cells
    constexpr float least_overhang = 0.5F;
    constexpr float overhang_per_width = 0.24F;
    constexpr float most_overhang = 2.4F;
    constexpr float farthest_foot = 18;
    CliffEdge cliff_edge;
    for (std::size_t level = 1; level < reach.size(); ++level) {
        const float to_foot = std::min(reach[0], reach[level - 1]);
        // A thin cliff must still show its rock, and one with no foot in reach is a ridge.
        const float overhang = std::min(least_overhang + overhang_per_width * (to_foot + reach[level]), most_overhang) -
                               positive(to_foot - farthest_foot) / 2;
        if (overhang - reach[level] > cliff_edge.inside) { cliff_edge = {level, overhang - reach[level]}; }
    }
    return cliff_edge;
}

float wall_top(const Reach& reach) {
    std::size_t level = reach.size() - 1;
    while (reach[level] > std::ranges::min(reach) + 9) { --level; }
    return level * level_height + parapet_height;
}

// Over a box that spans whole steps of an isometric map's diagonals, so that treads come out straight.
float mean_walkable_height(const FloatField& heights, const LandformGrid& landforms, CellPoint centre) {
    float sum = 0;
    float weights = 0;
    for_each_point(Rect<Cells>{-4, -4, 5, 5}.moved(centre).clipped(landforms.bounds()), [&](CellPoint at) {
        if (landforms[at].form > Landform::ramp) { return; }
        const float weight = (std::abs(at.x - centre.x) == 4 ? 1 : 2) * (std::abs(at.y - centre.y) == 4 ? 1 : 2);
        sum += weight * heights[at];
        weights += weight;
    });
    return sum / weights;
}

// Lets each ramp settle into an even slope between the ground at its ends.
void relax_ramps(FloatField& heights, const LandformGrid& landforms) {
    std::vector<CellPoint> ramps;
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (landforms[at].form == Landform::ramp) { ramps.push_back(at); }
    });
    std::vector<float> means(ramps.size());
    for (int round = 0; round < 2; ++round) {
        std::ranges::transform(ramps, means.begin(),
                               [&](CellPoint at) { return mean_walkable_height(heights, landforms, at); });
        for (std::size_t i = 0; i < ramps.size(); ++i) { heights[ramps[i]] = means[i]; }
    }
    for (int round = 0; round < 2; ++round) {
        for (const CellPoint at : ramps) {
            float sum = 0;
            for (const CellPoint side : {CellPoint{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                sum += landforms.nearest(at + side).form <= Landform::ramp ? heights.nearest(at + side) : heights[at];
            }
            heights[at] = sum / 4;
        }
        std::ranges::reverse(ramps);
    }
}

// Without this a ramp's treads would curl up the rock or wall beside it.
FloatField extend_ramps(FloatField heights, const LandformGrid& landforms) {
    CellGrid<std::uint8_t> done(landforms.size());
    for_each_point(landforms.bounds(), [&](CellPoint ramp) {
        if (landforms[ramp].form != Landform::ramp) { return; }
        for_each_point(Rect<Cells>::at(ramp, {1, 1}).grown(3).clipped(landforms.bounds()), [&](CellPoint at) {
            if (landforms[at].form > Landform::ramp && std::exchange(done[at], 1) == 0) {
                heights[at] = mean_walkable_height(heights, landforms, at);
            }
        });
    });
    return heights;
}

} // namespace

// A map gives only levels, so heights are made up. Ground that can be walked on lies at its level. What lies between is
// interpolated by its distance to the ground of each level, which makes a cliff a slope and a thick one a ridge. Ramps
// are then relaxed into even slopes, and all is blurred so that no cell's corner shows.
Heights raise_ground(const LandformGrid& landforms) {
    std::array<FloatField, 3> to_level;
    for (std::size_t level = 0; level < to_level.size(); ++level) {
        to_level[level] = distances_to(landforms, [&](CellForm site) {
            return site.form <= Landform::liquid && site.form != Landform::obstacle && site.level == level;
        });
    }
    Heights heights{FloatField(landforms.size()), FloatField(landforms.size()), FloatField(landforms.size())};
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const CellForm site = landforms[at];
        const Reach reach{to_level[0][at], to_level[1][at], to_level[2][at]};
        const bool adrift = std::ranges::min(reach) >= far_away;
        float height = site.form == Landform::liquid || site.form <= Landform::ramp || adrift
                           ? site.level * level_height
                           : slope_between(reach);
        const CliffEdge cliff_edge = cliff_edge_of(reach);
        if (site.form == Landform::cliff) {
            height = mix(height + ridge(reach), cliff_edge.level * level_height,
                         saturate(risen_at_edge + rise_per_cell * cliff_edge.inside));
        }
        heights.cliff_edge[at] = cliff_edge.inside;
        if (site.form == Landform::liquid) { height -= hollow_depth; }
        if (site.form == Landform::bank) { height -= bank_depth; }
        heights.ground[at] = height;
        heights.wall_tops[at] = adrift ? height + parapet_height : wall_top(reach);
    });
    relax_ramps(heights.ground, landforms);
    FloatField paths = box_blurred(extend_ramps(heights.ground, landforms), {4, 4});
    flatten_stairs(paths, landforms);
    return {box_blurred(std::move(heights.ground), {2, 2}), box_blurred(std::move(heights.wall_tops), {8, 4}),
            box_blurred(std::move(heights.cliff_edge), {4, 2}), std::move(paths)};
}

} // namespace craterline::paint

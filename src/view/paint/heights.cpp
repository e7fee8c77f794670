#include "view/paint/heights.hpp"

namespace craterline::paint {
namespace {

constexpr float ridge_height = 30;
constexpr float parapet_height = 24;
constexpr float hollow_depth = 9;

// Cells to the nearest ground of each level.
using Reach = std::array<float, 3>;

// The levels that a map gives inside a cliff follow no slope, so only the ground on either side counts.
float slope_between(const Reach& reach) {
    float sum = 0;
    float weights = 0;
    for (std::size_t level = 0; level < reach.size(); ++level) {
        const float weight = positive(1 / std::max(reach[level] - 0.5F, 0.1F) - 1 / (std::ranges::min(reach) + 12));
        sum += weight * level;
        weights += weight;
    }
    return level_height * sum / weights;
}

// A cliff with the same level all round, or one too wide to be a single slope, rises as a ridge.
float ridge(Reach reach) {
    std::ranges::sort(reach);
    return ridge_height * saturate((reach[0] - 0.5F) / 4.5F) * saturate((reach[0] + reach[1] - 10) / 8);
}

float wall_top(const Reach& reach) {
    std::size_t level = reach.size() - 1;
    while (reach[level] > std::ranges::min(reach) + 9) { --level; }
    return level * level_height + parapet_height;
}

// Over a box that spans whole steps of StarCraft's diagonals, so that treads come out straight.
float mean_walkable_height(const Field& heights, const Survey& survey, CellPoint centre) {
    float sum = 0;
    float weights = 0;
    for_each_point(Rect<Cells>{-4, -4, 5, 5}.moved(centre).clipped(survey.bounds()), [&](CellPoint at) {
        if (survey[at].form > Form::ramp) { return; }
        const float weight = (std::abs(at.x - centre.x) == 4 ? 1 : 2) * (std::abs(at.y - centre.y) == 4 ? 1 : 2);
        sum += weight * heights[at];
        weights += weight;
    });
    return sum / weights;
}

// Lets each ramp settle into an even slope between the ground at its ends.
void relax_ramps(Field& heights, const Survey& survey) {
    std::vector<CellPoint> ramps;
    for_each_point(survey.bounds(), [&](CellPoint at) {
        if (survey[at].form == Form::ramp) { ramps.push_back(at); }
    });
    std::vector<float> means(ramps.size());
    for (int round = 0; round < 2; ++round) {
        std::ranges::transform(ramps, means.begin(),
                               [&](CellPoint at) { return mean_walkable_height(heights, survey, at); });
        for (std::size_t i = 0; i < ramps.size(); ++i) { heights[ramps[i]] = means[i]; }
    }
    for (int round = 0; round < 2; ++round) {
        for (const CellPoint at : ramps) {
            float sum = 0;
            for (const CellPoint side : {CellPoint{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                sum += survey.nearest(at + side).form <= Form::ramp ? heights.nearest(at + side) : heights[at];
            }
            heights[at] = sum / 4;
        }
        std::ranges::reverse(ramps);
    }
}

} // namespace

Heights raise_ground(const Survey& survey) {
    std::array<Field, 3> to_level;
    for (std::size_t level = 0; level < to_level.size(); ++level) {
        to_level[level] = distances_to(survey, [&](Site site) {
            return site.form <= Form::liquid && site.form != Form::obstacle && site.level == level;
        });
    }
    Heights heights{Field(survey.size()), Field(survey.size())};
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const Site site = survey[at];
        const Reach reach{to_level[0][at], to_level[1][at], to_level[2][at]};
        const bool adrift = std::ranges::min(reach) >= far_away;
        float height = site.form == Form::liquid || site.form <= Form::ramp || adrift ? site.level * level_height
                                                                                      : slope_between(reach);
        if (site.form == Form::cliff) { height += ridge(reach); }
        if (site.form == Form::liquid) { height -= hollow_depth; }
        if (site.form == Form::bank) { height -= hollow_depth * 0.3F; }
        heights.ground[at] = height;
        heights.wall_tops[at] = adrift ? height + parapet_height : wall_top(reach);
    });
    relax_ramps(heights.ground, survey);
    return {blurred(std::move(heights.ground), {2, 2}), blurred(std::move(heights.wall_tops), {8, 4})};
}

} // namespace craterline::paint

#include "view/paint/survey.hpp"

namespace craterline::paint {
namespace {

constexpr std::array<CellPoint, 4> sides{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};

// By TerrainKind.
constexpr std::array<Look, terrain_names.size()> kind_looks{
    Look::grass, Look::cement, Look::road, Look::sidewalk, Look::rocky, Look::dirt, Look::sand,
    Look::scrub, Look::mud,    Look::snow, Look::ice,      Look::metal, Look::none, Look::water,
    Look::water, Look::water,  Look::none, Look::lava,     Look::space};

Look look_of(const Cell& cell) {
    switch (cell.detail) {
        case TerrainDetail::bridge: return Look::bridge;
        case TerrainDetail::plating: return Look::plating;
        case TerrainDetail::ruins: return Look::ruins;
        case TerrainDetail::structure: return Look::structure;
        case TerrainDetail::tar: return Look::tar;
        case TerrainDetail::obstacle:
        case TerrainDetail::wall: return Look::none;
        // Water's own shore is shallow.
        case TerrainDetail::shore:
            return cell.kind == TerrainKind::deep_water ? Look::tar : kind_looks[static_cast<std::size_t>(cell.kind)];
        default: return kind_looks[static_cast<std::size_t>(cell.kind)];
    }
}

// Its ground is `none` where that has to come from the surroundings.
Site site_of(const Cell& cell) {
    const auto level = std::min<std::uint8_t>(cell.level, 2);
    const Look look = look_of(cell);
    if (look == Look::water) { return {Form::liquid, level, Look::shingle, look}; }
    if (is_liquid(look)) { return {Form::liquid, level, Look::none, look}; }
    if (cell.detail == TerrainDetail::wall) { return {Form::wall, level, Look::none}; }
    if (cell.detail == TerrainDetail::obstacle) { return {Form::obstacle, level, Look::none}; }
    if (cell.kind == TerrainKind::cliff) { return {Form::cliff, level, Look::none}; }
    return {cell.kind == TerrainKind::ramp ? Form::ramp : Form::open, level, look};
}

bool is_walked(Site site) { return site.form <= Form::ramp; }

// Stacked cliffs leave specks of walkable ground that nothing can reach or stand on. They join what surrounds them.
void fill_pockets(Survey& survey) {
    constexpr std::size_t largest_pocket = 40;
    CellGrid<std::uint8_t> seen(survey.size());
    std::vector<CellPoint> region;
    for_each_point(survey.bounds(), [&](CellPoint start) {
        if (seen[start] != 0 || !is_walked(survey[start])) { return; }
        region.assign(1, start);
        seen[start] = 1;
        Site around = survey[start];
        for (std::size_t i = 0; i < region.size(); ++i) {
            for (const CellPoint side : sides) {
                const CellPoint next = region[i] + side;
                if (seen.value_or(next, 1) != 0) { continue; }
                if (is_walked(survey[next])) {
                    seen[next] = 1;
                    region.push_back(next);
                } else if (survey[next].form > around.form) {
                    around = survey[next];
                }
            }
        }
        if (region.size() > largest_pocket) { return; }
        for (const CellPoint at : region) { survey[at] = around; }
    });
}

// Level changes that can be walked across are ramps, whatever their cells say.
void find_ramps(Survey& survey) {
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const auto steps_to = [&](CellPoint next) {
            return survey.nearest(next).level != survey[at].level && is_walked(survey.nearest(next));
        };
        if (!is_walked(survey[at]) || !(steps_to(at + sides[0]) || steps_to(at + sides[1]))) { return; }
        for_each_point(Rect<Cells>::at(at, {2, 2}).grown(3).clipped(survey.bounds()), [&](CellPoint near) {
            const CellPoint offset = near - at;
            const bool within = offset.x * (offset.x - 1) + offset.y * (offset.y - 1) <= 14;
            if (within && survey[near].form == Form::open) { survey[near].form = Form::ramp; }
        });
    });
}

// Gives each site without a ground that of the nearest dry one.
void spread_ground(Survey& survey) {
    std::vector<CellPoint> front;
    const auto inherit = [&](CellPoint at, Site from) {
        survey[at].ground = from.ground;
        front.push_back(at);
    };
    for_each_point(survey.bounds(), [&](CellPoint at) {
        if (survey[at].ground != Look::none) { return; }
        const auto* const side =
            std::ranges::find_if(sides, [&](CellPoint way) { return survey.nearest(at + way).form == Form::open; });
        if (side != sides.end()) { inherit(at, survey.nearest(at + *side)); }
    });
    for (std::size_t i = 0; i < front.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
        const CellPoint at = front[i];
        for (const CellPoint side : sides) {
            if (survey.nearest(at + side).ground == Look::none) { inherit(at + side, survey[at]); }
        }
    }
    for (Site& site : survey.values()) {
        const bool trodden = site.form == Form::ramp && (site.ground == Look::grass || site.ground == Look::scrub);
        if (site.ground == Look::none || trodden) { site.ground = Look::dirt; }
    }
}

// A shore that cannot be walked begins as a rocky bank. Any other water has a beach.
void shape_shores(Survey& survey, const Terrain& terrain) {
    const Field to_land = distances_to(survey, [](Site site) { return site.form <= Form::obstacle; });
    for_each_point(survey.bounds(), [&](CellPoint at) {
        Site& site = survey[at];
        if (site.form != Form::liquid || to_land[at] > 2.9F) { return; }
        if (terrain.cells[at].detail == TerrainDetail::shore) {
            site = {Form::bank, site.level, Look::none};
        } else if (site.liquid == Look::water && to_land[at] <= 1) {
            for_each_point(Rect<Cells>::at(at, {1, 1}).grown(2).clipped(survey.bounds()), [&](CellPoint near) {
                const Look ground = survey[near].ground;
                if (is_soil(ground) && ground != Look::snow && ground != Look::ice) {
                    survey[near].ground = Look::shingle;
                }
            });
        }
    });
}

} // namespace

Survey survey_terrain(const Terrain& terrain) {
    Survey survey = transformed(terrain.cells, [](const Cell& cell) { return site_of(cell); });
    if (is_isometric(terrain)) { fill_pockets(survey); }
    find_ramps(survey);
    shape_shores(survey, terrain);
    spread_ground(survey);
    return survey;
}

} // namespace craterline::paint

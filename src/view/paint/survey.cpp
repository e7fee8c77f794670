#include "view/paint/survey.hpp"

#include <utility>

#include "base/hash.hpp"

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
    if (cell.kind != TerrainKind::ramp) { return {Form::open, level, look}; }
    const Look floor = kind_looks[static_cast<std::size_t>(cell.floor)];
    return {Form::ramp, level, is_soil(floor) ? floor : Look::none};
}

bool is_walked(Site site) { return site.form <= Form::ramp; }

// Stacked cliffs leave specks of walkable ground that nothing can reach, and doodads leave specks of another level.
// Both join what surrounds them.
void absorb_speck(Survey& survey, CellPoint start, CellGrid<std::uint8_t>& seen, std::vector<CellPoint>& region) {
    constexpr std::size_t largest_speck = 90;
    const std::uint8_t level = survey[start].level;
    std::optional<std::uint8_t> level_beside;
    Site barrier = survey[start];
    region.assign(1, start);
    seen[start] = 1;
    for (std::size_t i = 0; i < region.size(); ++i) {
        for (const CellPoint side : sides) {
            const CellPoint next = region[i] + side;
            if (!survey.contains(next)) { continue; }
            const Site site = survey[next];
            if (!is_walked(site)) {
                barrier = site.form > barrier.form ? site : barrier;
            } else if (site.level != level) {
                level_beside = site.level;
            } else if (std::exchange(seen[next], 1) == 0) {
                region.push_back(next);
            }
        }
    }
    if (region.size() > largest_speck) { return; }
    for (const CellPoint at : region) {
        survey[at] =
            level_beside ? Site{survey[at].form, *level_beside, survey[at].ground, survey[at].liquid} : barrier;
    }
}

void tidy_starcraft_map(Survey& survey, Mood mood) {
    CellGrid<std::uint8_t> seen(survey.size());
    std::vector<CellPoint> region;
    for_each_point(survey.bounds(), [&](CellPoint at) {
        if (seen[at] == 0 && is_walked(survey[at])) { absorb_speck(survey, at, seen, region); }
        // Shores carry stray levels, and only the ice tileset has high water.
        if (survey[at].form == Form::liquid && mood != Mood::ice) { survey[at].level = 0; }
    });
}

// Level changes that can be walked across are ramps, whatever their cells say.
void find_ramps(Survey& survey) {
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const auto steps_to = [&](CellPoint next) {
            return survey.nearest(next).level != survey[at].level && is_walked(survey.nearest(next));
        };
        if (!is_walked(survey[at]) || !(steps_to(at + sides[0]) || steps_to(at + sides[1]))) { return; }
        for_each_point(Rect<Cells>::at(at, {2, 2}).grown(4).clipped(survey.bounds()), [&](CellPoint near) {
            const CellPoint offset = near - at;
            const bool within = offset.x * (offset.x - 1) + offset.y * (offset.y - 1) <= 20;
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
        // Decking tells a ramp from the floors at its ends.
        if (site.form == Form::ramp && site.ground >= Look::metal) { site.ground = Look::bridge; }
    }
}

// A wide floor of ruins would be one even net of joints, so the jungle takes patches of it back.
void overgrow_ruins(Survey& survey) {
    for_each_point(survey.bounds(), [&](CellPoint at) {
        if (survey[at].ground != Look::ruins || survey[at].form != Form::open) { return; }
        // Blocks along the two diagonals, so that the patches are not square to the tiles.
        const auto luck = [&](int span) {
            return unit_fraction(hash_position((at.x + 2 * at.y) / span, floor_div(at.x - 2 * at.y, span), span));
        };
        const float neglect = luck(7) + 0.7F * luck(23);
        if (neglect > 1.14F) { survey[at].ground = Look::grass; }
        if (neglect < 0.3F) { survey[at].ground = Look::dirt; }
    });
}

// A wall's outline moves a little when it is squared off, so a liquid must go on under it.
Look liquid_beside(const Survey& survey, CellPoint at) {
    for (const CellPoint way :
         {CellPoint{0, 3}, {0, -3}, {4, 0}, {-4, 0}, {3, 2}, {-3, 2}, {3, -2}, {-3, -2}, {0, 1}, {0, -1}}) {
        if (survey.nearest(at + way).form == Form::liquid) { return survey.nearest(at + way).liquid; }
    }
    return Look::none;
}

// A shore that cannot be walked begins as a rocky bank. Any other water has a beach.
void shape_shores(Survey& survey, const Terrain& terrain) {
    const Field to_land = distances_to(survey, [](Site site) { return site.form <= Form::obstacle; });
    for_each_point(survey.bounds(), [&](CellPoint at) {
        Site& site = survey[at];
        if (site.form == Form::wall && to_land[at] > 2.9F) { site.liquid = liquid_beside(survey, at); }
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
    if (is_isometric(terrain)) { tidy_starcraft_map(survey, terrain.mood); }
    find_ramps(survey);
    shape_shores(survey, terrain);
    spread_ground(survey);
    if (terrain.mood == Mood::jungle) { overgrow_ruins(survey); }
    return survey;
}

} // namespace craterline::paint

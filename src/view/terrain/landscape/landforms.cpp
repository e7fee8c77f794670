#include "view/terrain/landscape/landforms.hpp"

#include <utility>

#include "base/math/hash.hpp"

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
    constexpr std::size_t largest_ditch = 900;
    const std::uint8_t level = survey[start].level;
    std::optional<std::uint8_t> level_beside;
    unsigned levels_beside = 0; // a bit for each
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
                levels_beside |= 1U << site.level;
            } else if (std::exchange(seen[next], 1) == 0) {
                region.push_back(next);
            }
        }
    }
    // A ramp from level 1 to 2 may be made of the tiles of one that starts at 0, which would leave a ditch.
    const bool is_ditch = levels_beside == 0b110 && region.size() <= largest_ditch;
    if (is_ditch) { level_beside = 1; }
    if (region.size() > largest_speck && !is_ditch) { return; }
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
        // The middle of a wide ramp may touch no open ground.
        const auto* const side = std::ranges::find_if(sides, [&](CellPoint way) {
            const Site next = survey.nearest(at + way);
            return next.form == Form::open ||
                   (survey[at].form == Form::ramp && next.form == Form::ramp && is_paving(next.ground));
        });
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
        if (site.form == Form::ramp && site.ground >= Look::metal) { site.ground = Look::stairs; }
    }
}

// Lists the soil that can be walked to from `start`, and says whether any paving borders it.
bool gather_soil(const Survey& survey, CellPoint start, CellGrid<std::uint8_t>& seen, std::vector<CellPoint>& soil) {
    soil.assign(1, start);
    seen[start] = 1;
    bool meets_paving = false;
    for (std::size_t i = 0; i < soil.size(); ++i) {
        for (const CellPoint side : sides) {
            const CellPoint next = soil[i] + side;
            if (!survey.contains(next) || !is_walked(survey[next])) { continue; }
            if (!is_soil(survey[next].ground)) {
                meets_paving = true;
            } else if (std::exchange(seen[next], 1) == 0) {
                soil.push_back(next);
            }
        }
    }
    return meets_paving;
}

// StarCraft's ramps are mostly of dirt, even where both their ends are built.
void pave_stranded_ramps(Survey& survey) {
    constexpr std::size_t largest_ramp = 2500;
    CellGrid<std::uint8_t> seen(survey.size());
    std::vector<CellPoint> soil;
    for_each_point(survey.bounds(), [&](CellPoint start) {
        if (survey[start].form != Form::ramp || !is_soil(survey[start].ground) || seen[start] != 0) { return; }
        const bool meets_paving = gather_soil(survey, start, seen, soil);
        if (!meets_paving || soil.size() > largest_ramp) { return; }
        for (const CellPoint at : soil) {
            survey[at].ground = survey[at].form == Form::ramp ? Look::stairs : Look::none;
        }
    });
}

// Cells of bridge that touch, if only at a corner, and what lies beside them.
struct Span {
    std::vector<CellPoint> cells;
    int sides = 0, soil_sides = 0;
    bool is_on_a_ramp = false;
};

Span span_at(const Survey& survey, CellPoint start, CellGrid<std::uint8_t>& seen) {
    Span span{{start}};
    seen[start] = 1;
    for (std::size_t i = 0; i < span.cells.size(); ++i) {
        for_each_point(Rect<Cells>::at(span.cells[i], {1, 1}).grown(1).clipped(survey.bounds()), [&](CellPoint next) {
            const Site site = survey[next];
            span.is_on_a_ramp = span.is_on_a_ramp || site.form == Form::ramp;
            if (site.ground != Look::bridge) {
                ++span.sides;
                span.soil_sides += is_walked(site) && is_soil(site.ground) ? 1 : 0;
            } else if (std::exchange(seen[next], 1) == 0) {
                span.cells.push_back(next);
            }
        });
    }
    return span;
}

// Map makers widen a ramp of dirt with the tiles in which a bridge meets the ground. A true bridge spans something, and
// has soil only at its ends.
void bury_false_bridges(Survey& survey) {
    CellGrid<std::uint8_t> seen(survey.size());
    for_each_point(survey.bounds(), [&](CellPoint start) {
        if (survey[start].ground != Look::bridge || seen[start] != 0) { return; }
        const Span span = span_at(survey, start, seen);
        if (!span.is_on_a_ramp || 3 * span.soil_sides < 2 * span.sides) { return; }
        for (const CellPoint at : span.cells) { survey[at].ground = Look::dirt; }
    });
}

// Some ramps have a sliver of bridge along them, whose edge would be a saw's teeth.
void widen_stairs(Survey& survey) {
    for_each_point(survey.bounds(), [&](CellPoint stair) {
        if (survey[stair].form != Form::ramp || survey[stair].ground != Look::stairs) { return; }
        for (int down = -3; down <= 3; ++down) {
            const CellPoint at = stair + CellPoint{0, down};
            if (survey.contains(at) && survey[at].ground == Look::bridge) { survey[at].ground = Look::stairs; }
        }
    });
}

// A road with water close on both sides is a bridge.
void find_bridges(Survey& survey) {
    constexpr int widest = 4 * cells_per_tile;
    // Over the road; more than `widest` if anything else comes first.
    const auto cells_to_water = [&](CellPoint at, CellPoint way) {
        for (int step = 0; step < widest; ++step) {
            at = at + way;
            const Site site = survey.nearest(at);
            if (site.liquid == Look::water) { return step; }
            if (site.ground != Look::road && site.ground != Look::bridge) { break; }
        }
        return widest + 1;
    };
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const auto spans = [&](CellPoint way) {
            return cells_to_water(at, way) + cells_to_water(at, CellPoint{} - way) < widest;
        };
        if (survey[at].ground == Look::road && (spans({1, 0}) || spans({0, 1}))) { survey[at].ground = Look::bridge; }
    });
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
        const bool is_pit = !is_isometric(terrain) && site.liquid != Look::water && to_land[at] < 2.1F;
        if (is_pit || terrain.cells[at].detail == TerrainDetail::shore) {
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
    if (!is_isometric(terrain)) { find_bridges(survey); }
    find_ramps(survey);
    shape_shores(survey, terrain);
    if (is_isometric(terrain)) {
        bury_false_bridges(survey);
        pave_stranded_ramps(survey);
    }
    spread_ground(survey);
    if (is_isometric(terrain)) { widen_stairs(survey); }
    if (terrain.mood == Mood::jungle) { overgrow_ruins(survey); }
    return survey;
}

} // namespace craterline::paint

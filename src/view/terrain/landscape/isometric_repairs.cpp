#include "view/terrain/landscape/isometric_repairs.hpp"

#include <utility>

namespace craterline::paint {
namespace {

// Stacked cliffs leave specks of walkable ground that nothing can reach, and doodads leave specks of another level.
// Both join what surrounds them.
void absorb_speck(LandformGrid& landforms, CellPoint start, CellGrid<std::uint8_t>& seen,
                  std::vector<CellPoint>& region) {
    constexpr std::size_t largest_speck = 90;
    constexpr std::size_t largest_ditch = 900;
    const std::uint8_t level = landforms[start].level;
    std::optional<std::uint8_t> level_beside;
    unsigned levels_beside = 0; // a bit for each
    CellForm barrier = landforms[start];
    region.assign(1, start);
    seen[start] = 1;
    for (std::size_t i = 0; i < region.size(); ++i) {
        for (const CellPoint side : cell_sides) {
            const CellPoint next = region[i] + side;
            if (!landforms.contains(next)) { continue; }
            const CellForm site = landforms[next];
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
        landforms[at] = level_beside
                            ? CellForm{landforms[at].form, *level_beside, landforms[at].ground, landforms[at].liquid}
                            : barrier;
    }
}

// Lists the soil that can be walked to from `start`, and says whether any paving borders it.
bool gather_soil(const LandformGrid& landforms, CellPoint start, CellGrid<std::uint8_t>& seen,
                 std::vector<CellPoint>& soil) {
    soil.assign(1, start);
    seen[start] = 1;
    bool meets_paving = false;
    for (std::size_t i = 0; i < soil.size(); ++i) {
        for (const CellPoint side : cell_sides) {
            const CellPoint next = soil[i] + side;
            if (!landforms.contains(next) || !is_walked(landforms[next])) { continue; }
            if (!is_soil(landforms[next].ground)) {
                meets_paving = true;
            } else if (std::exchange(seen[next], 1) == 0) {
                soil.push_back(next);
            }
        }
    }
    return meets_paving;
}

// Cells of bridge that touch, if only at a corner, and what lies beside them.
struct Span {
    std::vector<CellPoint> cells;
    int sides = 0, soil_sides = 0;
    bool is_on_a_ramp = false;
};

Span span_at(const LandformGrid& landforms, CellPoint start, CellGrid<std::uint8_t>& seen) {
    Span span{{start}};
    seen[start] = 1;
    for (std::size_t i = 0; i < span.cells.size(); ++i) {
        for_each_point(Rect<Cells>::at(span.cells[i], {1, 1}).grown(1).clipped(landforms.bounds()),
                       [&](CellPoint next) {
                           const CellForm site = landforms[next];
                           span.is_on_a_ramp = span.is_on_a_ramp || site.form == Landform::ramp;
                           if (site.ground != Material::bridge) {
                               ++span.sides;
                               span.soil_sides += is_walked(site) && is_soil(site.ground) ? 1 : 0;
                           } else if (std::exchange(seen[next], 1) == 0) {
                               span.cells.push_back(next);
                           }
                       });
    }
    return span;
}

} // namespace

void absorb_specks(LandformGrid& landforms, Mood mood) {
    CellGrid<std::uint8_t> seen(landforms.size());
    std::vector<CellPoint> region;
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (seen[at] == 0 && is_walked(landforms[at])) { absorb_speck(landforms, at, seen, region); }
        // Shores carry stray levels, and only the ice tileset has high water.
        if (landforms[at].form == Landform::liquid && mood != Mood::ice) { landforms[at].level = 0; }
    });
}

// Ramps are mostly of dirt, even where both their ends are built.
void pave_stranded_ramps(LandformGrid& landforms) {
    constexpr std::size_t largest_ramp = 2500;
    CellGrid<std::uint8_t> seen(landforms.size());
    std::vector<CellPoint> soil;
    for_each_point(landforms.bounds(), [&](CellPoint start) {
        if (landforms[start].form != Landform::ramp || !is_soil(landforms[start].ground) || seen[start] != 0) {
            return;
        }
        const bool meets_paving = gather_soil(landforms, start, seen, soil);
        if (!meets_paving || soil.size() > largest_ramp) { return; }
        for (const CellPoint at : soil) {
            landforms[at].ground = landforms[at].form == Landform::ramp ? Material::stairs : Material::none;
        }
    });
}

// Map makers widen a ramp of dirt with the tiles in which a bridge meets the ground. A true bridge spans something, and
// has soil only at its ends.
void bury_false_bridges(LandformGrid& landforms) {
    CellGrid<std::uint8_t> seen(landforms.size());
    for_each_point(landforms.bounds(), [&](CellPoint start) {
        if (landforms[start].ground != Material::bridge || seen[start] != 0) { return; }
        const Span span = span_at(landforms, start, seen);
        if (!span.is_on_a_ramp || 3 * span.soil_sides < 2 * span.sides) { return; }
        for (const CellPoint at : span.cells) { landforms[at].ground = Material::dirt; }
    });
}

// Some ramps have a sliver of bridge along them, whose edge would be a saw's teeth.
void widen_stairs(LandformGrid& landforms) {
    for_each_point(landforms.bounds(), [&](CellPoint stair) {
        if (landforms[stair].form != Landform::ramp || landforms[stair].ground != Material::stairs) { return; }
        for (int down = -3; down <= 3; ++down) {
            const CellPoint at = stair + CellPoint{0, down};
            if (landforms.contains(at) && landforms[at].ground == Material::bridge) {
                landforms[at].ground = Material::stairs;
            }
        }
    });
}

} // namespace craterline::paint

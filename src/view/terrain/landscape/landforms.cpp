#include "view/terrain/landscape/landforms.hpp"

#include <utility>

#include "base/math/hash.hpp"

namespace craterline::paint {
namespace {

constexpr std::array<CellPoint, 4> sides{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};

// By TerrainKind.
constexpr std::array<Material, terrain_names.size()> kind_materials{
    Material::grass, Material::cement, Material::road,  Material::sidewalk, Material::rocky,
    Material::dirt,  Material::sand,   Material::scrub, Material::mud,      Material::snow,
    Material::ice,   Material::metal,  Material::none,  Material::water,    Material::water,
    Material::water, Material::none,   Material::lava,  Material::space};

Material material_of(const Cell& cell) {
    switch (cell.detail) {
        case TerrainDetail::bridge: return Material::bridge;
        case TerrainDetail::plating: return Material::plating;
        case TerrainDetail::ruins: return Material::ruins;
        case TerrainDetail::structure: return Material::structure;
        case TerrainDetail::tar: return Material::tar;
        case TerrainDetail::obstacle:
        case TerrainDetail::wall: return Material::none;
        // Water's own shore is shallow.
        case TerrainDetail::shore:
            return cell.kind == TerrainKind::deep_water ? Material::tar
                                                        : kind_materials[static_cast<std::size_t>(cell.kind)];
        default: return kind_materials[static_cast<std::size_t>(cell.kind)];
    }
}

// Its ground is `none` where that has to come from the surroundings.
CellForm form_of(const Cell& cell) {
    const auto level = std::min<std::uint8_t>(cell.level, 2);
    const Material material = material_of(cell);
    if (material == Material::water) { return {Landform::liquid, level, Material::shingle, material}; }
    if (is_liquid(material)) { return {Landform::liquid, level, Material::none, material}; }
    if (cell.detail == TerrainDetail::wall) { return {Landform::wall, level, Material::none}; }
    if (cell.detail == TerrainDetail::obstacle) { return {Landform::obstacle, level, Material::none}; }
    if (cell.kind == TerrainKind::cliff) { return {Landform::cliff, level, Material::none}; }
    if (cell.kind != TerrainKind::ramp) { return {Landform::open, level, material}; }
    const Material floor = kind_materials[static_cast<std::size_t>(cell.floor)];
    return {Landform::ramp, level, is_soil(floor) ? floor : Material::none};
}

bool is_walked(CellForm site) { return site.form <= Landform::ramp; }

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
        for (const CellPoint side : sides) {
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

void tidy_starcraft_map(LandformGrid& landforms, Mood mood) {
    CellGrid<std::uint8_t> seen(landforms.size());
    std::vector<CellPoint> region;
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (seen[at] == 0 && is_walked(landforms[at])) { absorb_speck(landforms, at, seen, region); }
        // Shores carry stray levels, and only the ice tileset has high water.
        if (landforms[at].form == Landform::liquid && mood != Mood::ice) { landforms[at].level = 0; }
    });
}

// Level changes that can be walked across are ramps, whatever their cells say.
void find_ramps(LandformGrid& landforms) {
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const auto steps_to = [&](CellPoint next) {
            return landforms.nearest(next).level != landforms[at].level && is_walked(landforms.nearest(next));
        };
        if (!is_walked(landforms[at]) || !(steps_to(at + sides[0]) || steps_to(at + sides[1]))) { return; }
        for_each_point(Rect<Cells>::at(at, {2, 2}).grown(4).clipped(landforms.bounds()), [&](CellPoint near) {
            const CellPoint offset = near - at;
            const bool within = offset.x * (offset.x - 1) + offset.y * (offset.y - 1) <= 20;
            if (within && landforms[near].form == Landform::open) { landforms[near].form = Landform::ramp; }
        });
    });
}

// Gives each site without a ground that of the nearest dry one.
void spread_ground(LandformGrid& landforms) {
    std::vector<CellPoint> front;
    const auto inherit = [&](CellPoint at, CellForm from) {
        landforms[at].ground = from.ground;
        front.push_back(at);
    };
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (landforms[at].ground != Material::none) { return; }
        // The middle of a wide ramp may touch no open ground.
        const auto* const side = std::ranges::find_if(sides, [&](CellPoint way) {
            const CellForm next = landforms.nearest(at + way);
            return next.form == Landform::open ||
                   (landforms[at].form == Landform::ramp && next.form == Landform::ramp && is_paving(next.ground));
        });
        if (side != sides.end()) { inherit(at, landforms.nearest(at + *side)); }
    });
    for (std::size_t i = 0; i < front.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
        const CellPoint at = front[i];
        for (const CellPoint side : sides) {
            if (landforms.nearest(at + side).ground == Material::none) { inherit(at + side, landforms[at]); }
        }
    }
    for (CellForm& site : landforms.values()) {
        const bool trodden =
            site.form == Landform::ramp && (site.ground == Material::grass || site.ground == Material::scrub);
        if (site.ground == Material::none || trodden) { site.ground = Material::dirt; }
        if (site.form == Landform::ramp && site.ground >= Material::metal) { site.ground = Material::stairs; }
    }
}

// Lists the soil that can be walked to from `start`, and says whether any paving borders it.
bool gather_soil(const LandformGrid& landforms, CellPoint start, CellGrid<std::uint8_t>& seen,
                 std::vector<CellPoint>& soil) {
    soil.assign(1, start);
    seen[start] = 1;
    bool meets_paving = false;
    for (std::size_t i = 0; i < soil.size(); ++i) {
        for (const CellPoint side : sides) {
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

// StarCraft's ramps are mostly of dirt, even where both their ends are built.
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

// A road with water close on both sides is a bridge.
void find_bridges(LandformGrid& landforms) {
    constexpr int widest = 4 * cells_per_tile;
    // Over the road; more than `widest` if anything else comes first.
    const auto cells_to_water = [&](CellPoint at, CellPoint way) {
        for (int step = 0; step < widest; ++step) {
            at = at + way;
            const CellForm site = landforms.nearest(at);
            if (site.liquid == Material::water) { return step; }
            if (site.ground != Material::road && site.ground != Material::bridge) { break; }
        }
        return widest + 1;
    };
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const auto spans = [&](CellPoint way) {
            return cells_to_water(at, way) + cells_to_water(at, CellPoint{} - way) < widest;
        };
        if (landforms[at].ground == Material::road && (spans({1, 0}) || spans({0, 1}))) {
            landforms[at].ground = Material::bridge;
        }
    });
}

// A wide floor of ruins would be one even net of joints, so the jungle takes patches of it back.
void overgrow_ruins(LandformGrid& landforms) {
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (landforms[at].ground != Material::ruins || landforms[at].form != Landform::open) { return; }
        // Blocks along the two diagonals, so that the patches are not square to the tiles.
        const auto luck = [&](int span) {
            return unit_fraction(hash_position((at.x + 2 * at.y) / span, floor_div(at.x - 2 * at.y, span), span));
        };
        const float neglect = luck(7) + 0.7F * luck(23);
        if (neglect > 1.14F) { landforms[at].ground = Material::grass; }
    });
}

// A wall's outline moves a little when it is squared off, so a liquid must go on under it.
Material liquid_beside(const LandformGrid& landforms, CellPoint at) {
    for (const CellPoint way :
         {CellPoint{0, 3}, {0, -3}, {4, 0}, {-4, 0}, {3, 2}, {-3, 2}, {3, -2}, {-3, -2}, {0, 1}, {0, -1}}) {
        if (landforms.nearest(at + way).form == Landform::liquid) { return landforms.nearest(at + way).liquid; }
    }
    return Material::none;
}

// A shore that cannot be walked begins as a rocky bank. Any other water has a beach.
void shape_shores(LandformGrid& landforms, const Terrain& terrain) {
    const FloatField to_land = distances_to(landforms, [](CellForm site) { return site.form <= Landform::obstacle; });
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        CellForm& site = landforms[at];
        if (site.form == Landform::wall && to_land[at] > 2.9F) { site.liquid = liquid_beside(landforms, at); }
        if (site.form != Landform::liquid || to_land[at] > 2.9F) { return; }
        const bool is_pit = !is_isometric(terrain) && site.liquid != Material::water && to_land[at] < 2.1F;
        if (is_pit || terrain.cells[at].detail == TerrainDetail::shore) {
            site = {Landform::bank, site.level, Material::none};
        } else if (site.liquid == Material::water && to_land[at] <= 1) {
            for_each_point(Rect<Cells>::at(at, {1, 1}).grown(2).clipped(landforms.bounds()), [&](CellPoint near) {
                const Material ground = landforms[near].ground;
                if (is_soil(ground) && ground != Material::snow && ground != Material::ice) {
                    landforms[near].ground = Material::shingle;
                }
            });
        }
    });
}

} // namespace

LandformGrid classify_terrain(const Terrain& terrain) {
    LandformGrid landforms = transformed(terrain.cells, [](const Cell& cell) { return form_of(cell); });
    if (is_isometric(terrain)) { tidy_starcraft_map(landforms, terrain.mood); }
    if (!is_isometric(terrain)) { find_bridges(landforms); }
    find_ramps(landforms);
    shape_shores(landforms, terrain);
    if (is_isometric(terrain)) {
        bury_false_bridges(landforms);
        pave_stranded_ramps(landforms);
    }
    spread_ground(landforms);
    if (is_isometric(terrain)) { widen_stairs(landforms); }
    if (terrain.mood == Mood::jungle) { overgrow_ruins(landforms); }
    return landforms;
}

} // namespace craterline::paint

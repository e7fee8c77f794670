#include "view/terrain/landscape/landforms.hpp"

#include <utility>

#include "base/math/hash.hpp"
#include "view/terrain/landscape/isometric_repairs.hpp"

namespace craterline::paint {
namespace {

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

// Level changes that can be walked across are ramps, whatever their cells say.
void find_ramps(LandformGrid& landforms) {
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const auto steps_to = [&](CellPoint next) {
            return landforms.nearest(next).level != landforms[at].level && is_walked(landforms.nearest(next));
        };
        if (!is_walked(landforms[at]) || !(steps_to(at + cell_sides[0]) || steps_to(at + cell_sides[1]))) { return; }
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
        const auto side = std::ranges::find_if(cell_sides, [&](CellPoint way) {
            const CellForm next = landforms.nearest(at + way);
            return next.form == Landform::open ||
                   (landforms[at].form == Landform::ramp && next.form == Landform::ramp && is_paving(next.ground));
        });
        if (side != cell_sides.end()) { inherit(at, landforms.nearest(at + *side)); }
    });
    for (std::size_t i = 0; i < front.size(); ++i) { // NOLINT(modernize-loop-convert): the list grows
        const CellPoint at = front[i];
        for (const CellPoint side : cell_sides) {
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
    constexpr int small_block = 7;
    constexpr int large_block = 23;
    constexpr float large_weight = 0.7F;
    constexpr float overgrown_above = 1.14F;
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        if (landforms[at].ground != Material::ruins || landforms[at].form != Landform::open) { return; }
        // Blocks along the two diagonals, so that the patches are not square to the tiles.
        const auto luck = [&](int span) {
            return unit_fraction(hash_position((at.x + 2 * at.y) / span, floor_div(at.x - 2 * at.y, span), span));
        };
        const float neglect = luck(small_block) + large_weight * luck(large_block);
        if (neglect > overgrown_above) { landforms[at].ground = Material::grass; }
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
    // cells
    constexpr float bank_width = 2.9F;
    constexpr float pit_width = 2.1F;
    const FloatField to_land = distances_to(landforms, [](CellForm site) { return site.form <= Landform::obstacle; });
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        CellForm& site = landforms[at];
        if (site.form == Landform::wall && to_land[at] > bank_width) { site.liquid = liquid_beside(landforms, at); }
        if (site.form != Landform::liquid || to_land[at] > bank_width) { return; }
        const bool is_pit = !is_isometric(terrain) && site.liquid != Material::water && to_land[at] < pit_width;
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

// Each cell first gets the form that its own kind gives. The passes then work out what a map leaves unsaid: ramps,
// bridges, banks and beaches, and last the ground under cliffs and liquids, which spreads in from the nearest open
// cell.
LandformGrid classify_terrain(const Terrain& terrain) {
    LandformGrid landforms = transformed(terrain.cells, [](const Cell& cell) { return form_of(cell); });
    if (is_isometric(terrain)) { absorb_specks(landforms, terrain.mood); }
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

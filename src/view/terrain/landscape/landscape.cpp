#include "view/terrain/landscape/landscape.hpp"

#include "view/terrain/landscape/heights.hpp"
#include "view/terrain/landscape/prop_placement.hpp"

namespace craterline::paint {
namespace {

std::uint8_t share_of(float value) {
    return static_cast<std::uint8_t>(static_cast<int>(saturate(value) * 255 + 0.49F));
}
UnormField to_unorm_field(const FloatField& field) {
    return transformed(field, [](float value) { return share_of(value); });
}

// A wall's outline is its outline on the screen, so its top is that outline less the face that shows to the south.
CellGrid<std::uint8_t> hang_wall_faces(const FloatField& walls, const Heights& heights) {
    // cells
    constexpr int least_top = 2;
    constexpr int low_face = 3;
    constexpr float least_share_of_wall = 0.44F;
    constexpr float tall_drop = 1.2F * level_height;
    const auto is_wall = [&](CellPoint at) { return walls.nearest(at) > least_share_of_wall; };
    CellGrid<std::uint8_t> faces(walls.size());
    for_each_point(walls.bounds(), [&](CellPoint at) {
        if (!is_wall(at)) { return; }
        const auto run = [&](int way) {
            int cells = 0;
            while (cells < tallest_wall_face + least_top && is_wall(at + CellPoint{0, way * (cells + 1)})) { ++cells; }
            return cells;
        };
        const int south = run(1);
        const float drop = heights.wall_tops[at] - heights.ground.nearest(at + CellPoint{0, south + 3});
        // Two heights only, or the foot of a wall would be ragged.
        const int wanted = drop > tall_drop ? tallest_wall_face : low_face;
        const int face = south >= wanted ? wanted : std::clamp(south + run(-1) + 1 - least_top, 1, wanted);
        if (south >= face) { faces[at] = face; }
    });
    return faces;
}

// The sun is in the north-west, so a shadow runs down the diagonal.
UnormField cast_shadows(const FloatField& heights, const FloatField& roofs) {
    constexpr float fall_per_cell = 6.5F;
    FloatField skyline = heights;
    FloatField below(heights.size());
    for_each_point(heights.bounds(), [&](CellPoint at) {
        const float cast = skyline.nearest(at - CellPoint{1, 1}) - fall_per_cell;
        skyline[at] = std::max(heights[at], cast);
        below[at] = 0.5F + mix(cast - heights[at], -fall_per_cell, roofs[at]) / shadow_span;
    });
    return to_unorm_field(box_blurred(std::move(below), {2, 2}));
}

UnormField shade_slopes(const FloatField& ground, const FloatField& walls, const UnormField& ramps) {
    constexpr float sun_from_west = 0.42F;
    constexpr float sun_from_north = 0.12F;
    constexpr float darkest_slope = -0.14F;
    constexpr float lightest_slope = 0.17F;
    constexpr float light_per_prominence = 0.027F;
    constexpr float darkest_hollow = -0.3F;
    constexpr float lightest_crest = 0.09F;
    constexpr float light_at_level_0 = 0.97F;
    constexpr float light_per_level = 0.3F;
    constexpr float light_lost_per_level = 0.05F;
    constexpr float ramp_evenness = 0.6F;
    constexpr float light_on_walls = 1.1F;
    const FloatField surroundings = box_blurred(ground, {16, 14});
    UnormField light(ground.size());
    for_each_point(ground.bounds(), [&](CellPoint at) {
        const auto rise = [&](CellPoint way) {
            return (ground.nearest(at + way) - ground.nearest(at - way)) / (2 * cell_side);
        };
        const float sunward =
            std::clamp(sun_from_west * rise({1, 0}) + sun_from_north * rise({0, 1}), darkest_slope, lightest_slope);
        const float exposed =
            std::clamp((ground[at] - surroundings[at]) * light_per_prominence, darkest_hollow, lightest_crest);
        // The first level up counts for most, since most maps have no other, and snow on the second must not burn out.
        const float level = ground[at] / level_height;
        const float altitude = light_at_level_0 + level * (light_per_level - light_lost_per_level * level);
        // A ramp in the shade would pass for a cliff.
        const float shaped = mix((1 + sunward) * (1 + exposed), 1, ramps[at] * (ramp_evenness / 255));
        light[at] = share_of(mix(shaped * altitude, light_on_walls, walls[at]) / light_span);
    });
    return light;
}

void add_liquids(Landscape& landscape, const LandformGrid& landforms, const Terrain& terrain) {
    constexpr float wading_depth = 0.1F;
    constexpr float medium_depth = 0.62F;
    constexpr float cells_to_deepest = 9;
    const auto is_wet = [](CellForm site) { return site.liquid != Material::none; };
    FloatField shore = distances_to(landforms, is_wet);
    FloatField depth = distances_to(landforms, [&](CellForm site) { return !is_wet(site); });
    // Water stays deep under what is built over it.
    const FloatField to_beach = distances_to(landforms, [&](CellForm site) {
        return !is_wet(site) && site.form != Landform::wall && site.ground != Material::bridge;
    });
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const bool wet = is_wet(landforms[at]);
        shore[at] = saturate(0.5F + (wet ? depth[at] - 0.5F : 0.5F - shore[at]) / shore_span);
        // Water that can be waded shows its bed, and no other does for long.
        const Cell& cell = terrain.cells[at];
        const float most = cell.kind == TerrainKind::deep_water ? 1 : medium_depth;
        depth[at] = std::min(to_beach[at] / cells_to_deepest, cell.walkable && wet ? wading_depth : most);
    });
    landscape.shore = to_unorm_field(box_blurred(std::move(shore), {4, landscape.isometric ? 2 : 4}));
    landscape.depth = to_unorm_field(box_blurred(std::move(depth), {8, 8}));
}

MaterialSet materials_in(const Landscape& landscape, const LandformGrid& landforms) {
    MaterialSet materials;
    materials.add(Material::creep);
    for (const auto* grid : {&landscape.ground, &landscape.liquid, &landscape.props}) {
        for (const Material material : grid->values()) { materials.add(material); }
    }
    for (const CellForm site : landforms.values()) {
        if (site.form == Landform::cliff || site.form == Landform::bank) { materials.add(Material::crag); }
        if (site.form == Landform::wall) {
            materials.add(Material::wall);
            materials.add(Material::roof);
        }
    }
    return materials;
}

template <class Value>
void shrink_if_uniform(CellGrid<Value>& grid) {
    const auto values = grid.values();
    if (std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end()) {
        grid = CellGrid<Value>({1, 1}, values.front());
    }
}

} // namespace

void Landscape::drop_uniform_fields() {
    shrink_if_uniform(paths);
    for (UnormField* const field : {&shadow, &ramp, &shore, &depth, &rock, &cliff_edge}) { shrink_if_uniform(*field); }
}

std::size_t Landscape::bytes() const {
    std::size_t total = 0;
    for (const auto* grid : {&heights, &paths, &wall_tops, &floors}) { total += grid->values().size_bytes(); }
    for (const auto* grid : {&ground, &liquid, &props}) { total += grid->values().size_bytes(); }
    for (const auto* grid : {&light, &shadow, &ramp, &shore, &depth, &rock, &cliff_edge, &wall_faces, &walls}) {
        total += grid->values().size_bytes();
    }
    return total;
}

float height_on(const CellGrid<std::int16_t>& heights, MapPosition position) {
    const float x = std::clamp<float>(position.x / cell_side - 0.5F, 0, heights.size().width);
    const float y = std::clamp<float>(position.y / cell_side - 0.5F, 0, heights.size().height);
    const CellPoint cell{floor_to_int(x), floor_to_int(y)};
    const auto across = [&](int down) {
        return mix(heights.nearest(cell + CellPoint{0, down}), heights.nearest(cell + CellPoint{1, down}), x - cell.x);
    };
    return mix(across(0), across(1), y - cell.y) / height_steps_per_pixel;
}

// Classifies the cells, raises the ground, and then derives one smooth field for each layer of the painter: shores and
// depths from distance transforms, walls, light and shadows from the heights, and last the props.
Landscape shape_landscape(const Terrain& terrain) {
    const LandformGrid landforms = classify_terrain(terrain);
    const Heights bare = raise_ground(landforms);
    Landscape landscape{.isometric = is_isometric(terrain)};
    landscape.ground = transformed(landforms, [](CellForm site) { return site.ground; });
    landscape.liquid = transformed(landforms, [](CellForm site) { return site.liquid; });
    landscape.ramp = to_unorm_field(
        box_blurred(mask_of(landforms, [](CellForm site) { return site.form == Landform::ramp; }), {4, 2}));
    landscape.rock = to_unorm_field(box_blurred(
        mask_of(landforms, [](CellForm site) { return site.form == Landform::cliff || site.form == Landform::bank; }),
        {2, 2}));
    add_liquids(landscape, landforms, terrain);

    FloatField walls = mask_of(landforms, [](CellForm site) { return site.form == Landform::wall; });
    FloatField roofs(landforms.size());
    FloatField heights = bare.ground;
    if (std::ranges::find(walls.values(), 1.0F) != walls.values().end()) {
        walls = box_blurred(std::move(walls), {8, 4});
        landscape.wall_faces = hang_wall_faces(walls, bare);
        roofs = box_blurred(transformed(landscape.wall_faces, [](std::uint8_t face) { return face > 0 ? 1.0F : 0.0F; }),
                            {2, 2});
        for_each_point(heights.bounds(), [&](CellPoint at) {
            heights[at] = mix(heights[at], bare.wall_tops[at], 0.5F * (roofs[at] + saturate(3 * walls[at] - 1)));
        });
    }
    const auto in_steps = [](float height) { return static_cast<std::int16_t>(height * height_steps_per_pixel); };
    landscape.heights = transformed(heights, in_steps);
    if (!landscape.wall_faces.empty()) {
        landscape.walls = to_unorm_field(walls);
        landscape.wall_tops = transformed(bare.wall_tops, in_steps);
        landscape.floors = transformed(bare.ground, in_steps);
    }
    landscape.paths = transformed(bare.paths, in_steps);
    landscape.cliff_edge =
        transformed(bare.cliff_edge, [](float cells) { return share_of(0.5F + cells / cliff_edge_span); });
    landscape.shadow = cast_shadows(heights, roofs);
    landscape.light = shade_slopes(bare.ground, walls, landscape.ramp);
    landscape.props = place_props(landforms, bare.ground, roofs, terrain.mood);
    landscape.materials = materials_in(landscape, landforms);
    return landscape;
}

} // namespace craterline::paint

#include "view/paint/landscape.hpp"

#include "view/paint/heights.hpp"
#include "view/paint/prop_placement.hpp"

namespace craterline::paint {
namespace {

std::uint8_t share_of(float value) {
    return static_cast<std::uint8_t>(static_cast<int>(saturate(value) * 255 + 0.49F));
}
Shares shares_of(const Field& field) {
    return transformed(field, [](float value) { return share_of(value); });
}

// A wall's outline is its outline on the screen, so its top is that outline less the face that shows to the south.
Field top_of_walls(const Field& walls, const Heights& heights) {
    constexpr float face_per_height = 0.7F;
    Field top = walls;
    for_each_point(walls.bounds(), [&](CellPoint at) {
        if (walls[at] <= 0) { return; }
        const float drop = heights.wall_tops[at] - std::min(heights.ground.nearest(at + CellPoint{0, 2}),
                                                            heights.ground.nearest(at + CellPoint{0, 6}));
        const float face = std::clamp(drop * face_per_height / cell_side, 1.0F, 5.0F);
        const int whole = static_cast<int>(face);
        const auto south = [&](int cells) { return walls.nearest(at + CellPoint{0, cells}); };
        top[at] = std::min({walls[at], south(whole / 2), mix(south(whole), south(whole + 1), face - whole)});
    });
    return top;
}

// The sun is in the north-west, so a shadow runs down the diagonal.
Shares cast_shadows(const Field& heights) {
    constexpr float fall_per_cell = 6.5F;
    Field skyline = heights;
    Field below(heights.size());
    for_each_point(heights.bounds(), [&](CellPoint at) {
        const float cast = skyline.nearest(at - CellPoint{1, 1}) - fall_per_cell;
        skyline[at] = std::max(heights[at], cast);
        below[at] = 0.5F + (cast - heights[at]) / shadow_span;
    });
    return shares_of(blurred(std::move(below), {2, 2}));
}

Shares shade_slopes(const Field& ground, const Field& heights) {
    const Field surroundings = blurred(heights, {8, 8});
    Shares light(ground.size());
    for_each_point(ground.bounds(), [&](CellPoint at) {
        const auto rise = [&](CellPoint way) {
            return (ground.nearest(at + way) - ground.nearest(at - way)) / (2 * cell_side);
        };
        const float sunward = std::clamp(0.55F * rise({1, 0}) + 0.2F * rise({0, 1}), -0.22F, 0.3F);
        const float exposed = std::clamp((heights[at] - surroundings[at]) * 0.035F, -0.3F, 0.14F);
        const float altitude = 0.93F + 0.15F * ground[at] / level_height;
        light[at] = share_of((1 + sunward) * (1 + exposed) * altitude / light_span);
    });
    return light;
}

void add_liquids(Landscape& landscape, const Survey& survey, const Terrain& terrain) {
    const auto is_wet = [](Site site) { return site.form == Form::liquid; };
    Field shore = distances_to(survey, is_wet);
    Field depth = distances_to(survey, [&](Site site) { return !is_wet(site); });
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const bool wet = is_wet(survey[at]);
        shore[at] = saturate(0.5F + (wet ? depth[at] - 0.5F : 0.5F - shore[at]) / shore_span);
        // Water that can be waded shows its bed, and no other does for long.
        const Cell& cell = terrain.cells[at];
        const float most = cell.kind == TerrainKind::deep_water ? 1 : 0.62F;
        depth[at] = std::min(depth[at] / 9, cell.walkable ? 0.16F : most);
    });
    landscape.shore = shares_of(blurred(std::move(shore), {4, landscape.isometric ? 2 : 4}));
    landscape.depth = shares_of(blurred(std::move(depth), {8, 8}));
}

LookSet looks_in(const Landscape& landscape, const Survey& survey) {
    LookSet looks;
    for (const auto* grid : {&landscape.ground, &landscape.liquid, &landscape.props}) {
        for (const Look look : grid->values()) { looks.add(look); }
    }
    for (const Site site : survey.values()) {
        if (site.form == Form::cliff || site.form == Form::bank) { looks.add(Look::crag); }
        if (site.form == Form::wall) {
            looks.add(Look::wall);
            looks.add(Look::roof);
        }
    }
    return looks;
}

} // namespace

std::size_t Landscape::bytes() const {
    std::size_t total = heights.values().size_bytes();
    for (const auto* grid : {&ground, &liquid, &props}) { total += grid->values().size_bytes(); }
    for (const auto* grid : {&light, &shadow, &ramp, &shore, &depth, &rock, &wall, &wall_top}) {
        total += grid->values().size_bytes();
    }
    return total;
}

Landscape shape_landscape(const Terrain& terrain) {
    const Survey survey = survey_terrain(terrain);
    const Heights bare = raise_ground(survey);
    Landscape landscape{.isometric = is_isometric(terrain)};
    landscape.ground = transformed(survey, [](Site site) { return site.ground; });
    landscape.liquid = transformed(survey, [](Site site) { return site.liquid; });
    landscape.ramp = shares_of(blurred(mask_of(survey, [](Site site) { return site.form == Form::ramp; }), {4, 2}));
    landscape.rock = shares_of(blurred(
        mask_of(survey, [](Site site) { return site.form == Form::cliff || site.form == Form::bank; }), {2, 2}));
    add_liquids(landscape, survey, terrain);

    const Field walls = blurred(mask_of(survey, [](Site site) { return site.form == Form::wall; }),
                                landscape.isometric ? Size{8, 4} : Size{2, 2});
    const Field tops = top_of_walls(walls, bare);
    landscape.wall = shares_of(walls);
    landscape.wall_top = shares_of(tops);
    Field heights = bare.ground;
    for_each_point(heights.bounds(), [&](CellPoint at) {
        heights[at] = mix(heights[at], bare.wall_tops[at], saturate(2 * (tops[at] + walls[at]) - 1.7F));
    });
    landscape.heights =
        transformed(heights, [](float height) { return static_cast<std::int16_t>(height * height_steps_per_pixel); });
    landscape.shadow = cast_shadows(heights);
    landscape.light = shade_slopes(heights, heights);
    landscape.props = place_props(survey, bare.ground, landscape.wall_top);
    landscape.looks = looks_in(landscape, survey);
    return landscape;
}

} // namespace craterline::paint

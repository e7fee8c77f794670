#include "view/first_person/land/height_field.hpp"

#include "base/math/noise.hpp"
#include "view/terrain/landscape/field.hpp"

namespace craterline {
namespace {

constexpr float flight_height = 64;
constexpr float deepest_crater = 22;

constexpr float least_wall_share = 0.4F;

std::int16_t in_height_steps(float height) { return static_cast<std::int16_t>(height * paint::height_steps_per_pixel); }

// The void is a drop.
CellGrid<std::int16_t> floors_of(const paint::Landscape& landscape) {
    constexpr float void_depth = 70;
    constexpr int least_shore = 140;
    CellGrid<std::int16_t> heights = landscape.floors.empty() ? landscape.heights : landscape.floors;
    if (!landscape.materials.has(paint::Material::space)) { return heights; }
    for_each_point(heights.bounds(), [&](CellPoint at) {
        if (landscape.liquid[at] == paint::Material::space && landscape.shore.nearest(at) > least_shore) {
            heights[at] = in_height_steps(-void_depth);
        }
    });
    return heights;
}

// Water must stay level.
TileGrid<float> dryness_of(const paint::Landscape& landscape, Size tiles) {
    constexpr float tiles_to_full_height = 9;
    paint::FloatField seeds(tiles);
    for_each_point(seeds.bounds(), [&](CellPoint tile) {
        seeds[tile] =
            landscape.liquid[tile * cells_per_tile + CellPoint{2, 2}] == paint::Material::none ? paint::far_away : 0;
    });
    const paint::FloatField to_water = paint::distances(std::move(seeds));
    TileGrid<float> dryness(tiles);
    std::ranges::transform(to_water.values(), dryness.values().begin(),
                           [](float away) { return smoothstep(1.5F, tiles_to_full_height, away); });
    return dryness;
}

float mirrored_place(float place, float length) {
    const float folded = place - 2 * length * std::floor(place / (2 * length));
    return folded < length ? folded : 2 * length - folded;
}

float hills_at(MapPosition at, float beyond) {
    constexpr float height = 110;
    constexpr float foothills = 520;
    constexpr Size period{4096, 4096};
    const vec2 place = vec2(at.x, at.y) + 65536.0F;
    const float shape = 0.75F + 0.5F * gradient_noise(place / 430.0F, period, 1) +
                        0.16F * gradient_noise(place / 150.0F, period, 2) +
                        0.04F * gradient_noise(place / 50.0F, period, 3);
    return height * shape * smoothstep(beyond / foothills);
}

} // namespace

float share_at(const paint::UnormField& field, MapPosition at) {
    const MapPosition place{at.x / cell_side - 0.5F, at.y / cell_side - 0.5F};
    const CellPoint cell{floor_to_int(place.x), floor_to_int(place.y)};
    const auto across = [&](int down) {
        return mix(field.nearest(cell + CellPoint{0, down}), field.nearest(cell + CellPoint{1, down}),
                   place.x - cell.x);
    };
    return mix(across(0), across(1), place.y - cell.y) / 255;
}

HeightField::HeightField(const paint::Landscape& landscape, const Terrain& terrain)
    : floors_(floors_of(landscape)),
      wall_tops_(landscape.wall_tops),
      walls_(landscape.walls),
      tiles_(terrain.tiles()),
      hilliness_(terrain.mood == Mood::platform || terrain.mood == Mood::install ? TileGrid<float>()
                                                                                 : dryness_of(landscape, tiles_)),
      versions_(tiles_) {
    if (terrain.mosaic) { raise_cliff_tiles(terrain); }
}

// A map with art of its own has walls where it says `cliff`.
void HeightField::raise_cliff_tiles(const Terrain& terrain) {
    constexpr float wall_height = 34;
    const auto is_cliff = [](const Cell& cell) { return cell.kind == TerrainKind::cliff; };
    if (std::ranges::none_of(terrain.cells.values(), is_cliff)) { return; }
    walls_ = transformed(terrain.cells, [&](const Cell& cell) -> std::uint8_t { return is_cliff(cell) ? 204 : 0; });
    wall_tops_ = transformed(terrain.cells, [](const Cell& cell) {
        return in_height_steps(static_cast<float>(cell.level) * paint::level_height + wall_height);
    });
    for_each_point(floors_.bounds(), [&](CellPoint at) {
        if (is_cliff(terrain.cells[at])) {
            floors_[at] = in_height_steps(static_cast<float>(terrain.cells[at].level) * paint::level_height);
        }
    });
}

float HeightField::wall_share_at(CellPoint cell) const {
    const CellPoint source = mirrored_into(cell, walls_.size());
    const bool is_known = is_explored({source.x / cells_per_tile, source.y / cells_per_tile});
    return (is_known ? static_cast<float>(walls_[source]) / 255 : 0) - least_wall_share;
}

void HeightField::note_change(TilePoint tile) {
    constexpr int reach = 4; // so that an area's corners know of all in it and beside it
    ++version_;
    for_each_point(TileRect::at(tile, {1, 1}).grown(reach).clipped(versions_.bounds()),
                   [&](TilePoint near) { versions_[near] = version_; });
}

std::uint32_t HeightField::version_of(TileRect area) const {
    const auto at = [&](int x, int y) { return versions_[mirrored_into(TilePoint{x, y}, tiles_)]; };
    return std::max({at(area.left, area.top), at(area.right - 1, area.top), at(area.left, area.bottom - 1),
                     at(area.right - 1, area.bottom - 1)});
}

void HeightField::use(const ScarMap& scars, const TileGrid<TileSight>& sight) {
    scars.for_each_change(scars_, [&](TilePoint tile) { note_change(tile); });
    scars_ = scars;
    if (sight != sight_) { explore(sight); }
}

void HeightField::explore(const TileGrid<TileSight>& sight) {
    const auto is_known = [&](int x, int y) { return sight.nearest({x, y}) != TileSight::unexplored; };
    const auto settle_corner = [&](TilePoint corner) {
        const auto [x, y] = corner;
        known_[corner] = is_known(x - 1, y - 1) || is_known(x, y - 1) || is_known(x - 1, y) || is_known(x, y) ? 1 : 0;
    };
    if (sight.empty() || sight_.empty()) {
        known_ = TileGrid<std::uint8_t>(sight.empty() ? Size() : Size{sight.size().width + 1, sight.size().height + 1});
        for_each_point(known_.bounds(), settle_corner);
        std::ranges::fill(versions_.values(), ++version_);
    } else {
        for_each_point(sight.bounds(), [&](TilePoint tile) {
            if ((sight[tile] == TileSight::unexplored) == (sight_[tile] == TileSight::unexplored)) { return; }
            for_each_point(TileRect::at(tile, {2, 2}), settle_corner);
            note_change(tile);
        });
    }
    sight_ = sight;
}

// It fades across the same tiles as the fog's light does.
float HeightField::known_share_at(MapPosition at) const {
    if (known_.empty()) { return 1; }
    const TilePoint tile = tile_at(at);
    const MapPosition within = (at - position_of(corner_of(tile))) * (1.0F / tile_side);
    const auto across = [&](int down) {
        return mix(known_.nearest(tile + TilePoint{0, down}), known_.nearest(tile + TilePoint{1, down}), within.x);
    };
    return mix(across(0), across(1), within.y);
}

float HeightField::bare_height_at(MapPosition at) const {
    const bool is_on_wall = has_walls() && wall_share_at(cell_at(pixel_at(at))) > 0;
    return height_in(is_on_wall ? wall_tops_ : floors_, at);
}

float HeightField::height_in(const CellGrid<std::int16_t>& heights, MapPosition at) const {
    const vec2 map = vec2(tiles_.width, tiles_.height) * static_cast<float>(tile_side);
    const vec2 beyond = max(max(-vec2(at.x, at.y), vec2(at.x, at.y) - map), 0.0F);
    if (beyond == vec2(0)) { return paint::height_on(heights, at) * known_share_at(at); }
    const MapPosition within{mirrored_place(at.x, map.x), mirrored_place(at.y, map.y)};
    // What is unexplored rises too, or what is explored would stand out of it as a mesa.
    const float hills = hills_at(at, length(beyond));
    return mix(hilliness_.empty() ? 0 : hills, paint::height_on(heights, within) + hilliness_at(within) * hills,
               known_share_at(within));
}

float HeightField::hilliness_at(MapPosition at) const {
    if (hilliness_.empty()) { return 0; }
    const vec2 place = vec2(at.x, at.y) / static_cast<float>(tile_side) - 0.5F;
    const TilePoint tile{floor_to_int(place.x), floor_to_int(place.y)};
    const auto across = [&](int down) {
        return mix(hilliness_.nearest(tile + TilePoint{0, down}), hilliness_.nearest(tile + TilePoint{1, down}),
                   place.x - tile.x);
    };
    return mix(across(0), across(1), place.y - tile.y);
}

// Bowls do not add up, and nor do rims, so a shelled field is churned and not dug ever deeper.
float HeightField::dent_at(MapPosition at) const {
    // of the radius
    constexpr float crater_depth = 0.34F;
    constexpr float footprint_depth = 0.08F;
    constexpr float rim_height = 0.26F;
    constexpr float rim_narrowness = 2.2F;
    float bowl = 0;
    float rim = 0;
    for (const auto& record : records_of(scars_[tile_at(at)])) {
        const Scar& scar = record->scar;
        if (scar.kind != ScarKind::crater && scar.kind != ScarKind::footprint) { continue; }
        const auto radius = static_cast<float>(scar.radius);
        const float out = length_of(at - position_of(scar.at)) / radius;
        const float depth =
            scar.kind == ScarKind::crater ? std::min(crater_depth * radius, deepest_crater) : footprint_depth * radius;
        const float inside = branchless::positive(1 - out * out);
        const float on_rim = branchless::positive(1 - std::abs(out - 1) * rim_narrowness);
        bowl = std::max(bowl, depth * inside);
        rim = std::max(rim, depth * rim_height * smoothstep(on_rim));
    }
    return rim - bowl;
}

vec3 HeightField::normal_around(MapPosition at, float radius) const {
    const auto rise = [&](MapPosition way) { return height_at(at + way * radius) - height_at(at - way * radius); };
    return normalize(vec3(-rise({1, 0}), -rise({0, 1}), 2 * radius));
}

float HeightField::flight_level_at(MapPosition at) const {
    constexpr int spacing = 40;
    float sum = 0;
    for_each_point(MapRect{-1, -1, 2, 2},
                   [&](MapPoint way) { sum += bare_height_at(at + position_of(way * spacing)); });
    return sum / 9 + flight_height;
}

} // namespace craterline

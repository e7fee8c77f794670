#include "game/maps/generator/map_draft.hpp"

#include <tuple>

#include "base/math/hash.hpp"

namespace craterline::sim::maps {
namespace {

constexpr int map_cells = map_tiles * cells_per_tile;
constexpr int site_radius = tiles(9);
constexpr int route_radius = tiles(2);

// From the middle of a base, when they lie to its south-east.
constexpr std::array<MapPoint, 7> crystal_places{
    {{192, -32}, {224, 0}, {224, 32}, {192, 64}, {192, 128}, {160, 160}, {96, 192}}};
constexpr MapPoint vent_place{-64, 176};
constexpr std::array<std::string_view, 3> crystal_types{"crystals", "crystals_leaning", "crystals_squat"};

struct Turn {
    bool swaps_axes = false, mirrors = false;

    // `sum` is what a coordinate and its mirror image add up to.
    template <class Space>
    Point<Space> operator()(Point<Space> p, int sum) const {
        if (swaps_axes) { std::swap(p.x, p.y); }
        return {mirrors ? sum - p.x : p.x, p.y};
    }
    int heading(int degrees) const {
        if (swaps_axes) { degrees = (630 - degrees) % 360; }
        return mirrors ? (360 - degrees) % 360 : degrees;
    }
};

} // namespace

MapDraft::MapDraft(std::uint32_t seed) : seed_(scramble(seed)) {
    map_.terrain.cells = CellGrid<Cell>({map_cells, map_cells});
    add_site(main_site, {-1, -1});
}

int MapDraft::roll(int least, int most) {
    return least + static_cast<int>(hash_position(rolls_++, -1, seed_) % static_cast<std::uint32_t>(most - least + 1));
}

MapPoint MapDraft::near(int x, int y, int spread) {
    const int east = roll(-spread, spread);
    return tiles(x + east, y + roll(-spread, spread));
}

int MapDraft::noise(MapPoint p, int side, std::uint32_t layer) const {
    return (integer_noise(p, side, seed_ + layer) + integer_noise(opposite(p), side, seed_ + layer)) / 2;
}

int MapDraft::roughness(MapPoint p) const { return (2 * noise(p, 190, 100) + noise(p, 70, 101)) / 4; }

TerrainKind MapDraft::meadow(MapPoint p, int wear) const {
    const int bareness = wear + (2 * noise(p, 330, 102) + noise(p, 85, 103)) / 3;
    if (bareness < 0) { return TerrainKind::grass; }
    return bareness < 12 ? TerrainKind::scrub : TerrainKind::dirt;
}

void MapDraft::add_site(MapPoint at, TilePoint behind) { sites_.push_back({at, behind}); }

int MapDraft::distance_to_sites(MapPoint p) const {
    int least = map_side;
    for (const Site& site : sites_) { least = std::min(least, distance_to(site.at, p)); }
    return least;
}

int MapDraft::clearance(MapPoint p) const {
    return std::min(
        {distance_to(main_ground, p), distance_to_sites(p) - site_radius, distance_to_routes(p) - route_radius});
}

void MapDraft::paint(const std::function<Cell(MapPoint)>& cell_for) {
    CellGrid<Cell>& cells = map_.terrain.cells;
    for_each_point(Rect<Cells>{0, 0, map_cells, map_cells / 2}, [&](CellPoint at) {
        const MapPoint middle{at.x * cell_side + cell_side / 2, at.y * cell_side + cell_side / 2};
        cells[at] = cells[cell_at(opposite(middle))] = cell_for(middle);
    });
}

void MapDraft::put(std::string_view type, MapPoint at, int heading) {
    map_.things.push_back({std::string(type), at, heading});
    map_.things.push_back({std::string(type), opposite(at), (heading + 180) % 360});
}

bool MapDraft::is_soil(TilePoint tile) const {
    bool soil = true;
    for_each_point(Rect<Cells>::at(cell_at(corner_of(tile)), {cells_per_tile, cells_per_tile}).grown(2),
                   [&](CellPoint at) {
                       const TerrainKind kind = map_.terrain.cells.nearest(at).kind;
                       soil &= kind == TerrainKind::grass || kind == TerrainKind::scrub || kind == TerrainKind::dirt;
                   });
    return soil;
}

void MapDraft::plant(int pairs, const std::function<int(MapPoint)>& woodedness) {
    std::vector<std::tuple<int, int, int>> places; // the best first
    for_each_point(TileRect{0, 1, map_tiles, map_tiles / 2}, [&](TilePoint tile) {
        const MapPoint at = corner_of(tile) + MapPoint{tile_side / 2, tile_side / 2};
        const int worth = woodedness(at);
        if (worth < 0 || clearance(at) < tile_side || !is_soil(tile)) { return; }
        // Luck thins a wood's edge, which would otherwise be a solid wall.
        places.emplace_back(-worth - roll(0, 60), at.x, at.y);
    });
    std::ranges::sort(places);
    places.resize(std::min(places.size(), static_cast<std::size_t>(pairs)));
    for (const auto& [rank, x, y] : places) {
        const int climate = noise({x, y}, 400, 104) + roll(-25, 25);
        const std::string_view broadleaf = climate < -25 ? "birch" : "tree";
        put(climate > 5 ? "pine" : broadleaf, {x, y});
    }
}

GameMap MapDraft::finish() {
    const Turn turn{roll(0, 1) == 1, roll(0, 1) == 1};
    const CellGrid<Cell> unturned = map_.terrain.cells;
    for_each_point(unturned.bounds(),
                   [&](CellPoint at) { map_.terrain.cells[turn(at, map_cells - 1)] = unturned[at]; });
    for (MapThing& thing : map_.things) {
        thing.at = turn(thing.at, map_side);
        thing.heading = turn.heading(thing.heading);
    }
    // After the turn, because neither bases nor resources are square.
    for (const Site& site : sites_) {
        const TilePoint behind = turn(site.behind, 0);
        const auto towards_back = [&](MapPoint by) { return MapPoint{by.x * behind.x, by.y * behind.y}; };
        const MapPoint base = turn(site.at, map_side) - towards_back({0, tile_side / 2});
        map_.sites.insert(map_.sites.end(), {base, opposite(base)});
        for (const MapPoint place : crystal_places) { put(crystal_types.at(roll(0, 2)), base + towards_back(place)); }
        put("vent", base + towards_back(vent_place));
    }
    map_.starts = {map_.sites[0], map_.sites[1]};
    return std::move(map_);
}

} // namespace craterline::sim::maps

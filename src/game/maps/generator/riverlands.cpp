#include "game/maps/generator/designs.hpp"

namespace craterline::sim::maps {
namespace {

constexpr int road_radius = 48;
constexpr int shallows_width = 36, medium_width = 40;
constexpr int ford_radius = tiles(4);

// The river runs from west to east through the centre, where it can be forded. The road is a ring that crosses it
// twice.
struct Valley {
    RoundedRect ring;
    Stretch drive; // from the main to the ring
    RoundedRect pond;
    std::uint32_t course = 0;
    int slope = 0; // per cent
};

// How far from the nearest bank; negative on land.
int depth_at(const MapDraft& draft, const Valley& valley, MapPoint p) {
    const auto bend = [&](int x) { return integer_noise({x, 0}, 430, valley.course); };
    const int east = p.x - map_centre.x;
    const int middle = map_centre.y + bend(p.x) - bend(map_side - p.x) + east * valley.slope / 100;
    const int river = 125 + draft.noise({p.x, map_centre.y}, 350, 1) / 2 - std::abs(p.y - middle);
    const int pond = draft.noise(p, 150, 5) * 2 / 3 - distance_to(valley.pond, p);
    const int depth = std::max(river, pond) + draft.roughness(p) * 2 / 3;
    return std::min(depth, shallows_width + std::max(-1, std::abs(east) - ford_radius + draft.roughness(p) / 2));
}

Cell river_cell(const MapDraft& draft, const Valley& valley, MapPoint p) {
    const int depth = depth_at(draft, valley, p);
    if (std::abs(distance_to(valley.ring, p)) < road_radius || distance_to(valley.drive, p) < road_radius) {
        Cell road = plain(TerrainKind::road);
        if (depth > -12) { road.detail = TerrainDetail::bridge; }
        return road;
    }
    if (depth >= shallows_width + medium_width) { return plain(TerrainKind::deep_water); }
    if (depth >= shallows_width) { return plain(TerrainKind::medium_water); }
    if (depth >= 0) { return plain(TerrainKind::shallow_water); }
    if (depth > -36 - draft.noise(p, 240, 2) * 2 / 3) { return plain(TerrainKind::sand); }

    const int to_route = draft.distance_to_routes(p);
    const int to_site = draft.distance_to_sites(p);
    const int dampness = std::max(depth / 6, 45 - distance_to(map_centre, p) / 14 - to_route / 5);
    if (to_site > tiles(7) && dampness + draft.noise(p, 170, 3) * 2 / 3 + draft.roughness(p) / 3 > 0) {
        return plain(TerrainKind::mud);
    }
    const int trodden = std::max(std::min(to_route, to_site - tiles(4)), 0);
    return plain(draft.meadow(p, std::max(0, 55 - trodden / 2) - 25));
}

} // namespace

GameMap riverlands(MapDraft draft) {
    const int across = draft.roll(27, 32);
    const int down = draft.roll(25, 27);
    const Valley valley{.ring = {map_centre, tiles(across, down) + MapPoint{tile_side / 2, tile_side / 2}, tiles(8)},
                        .drive = {MapDraft::main_site + tiles(4, 3), tiles(50 - across, 50 - down) - MapPoint{8, 8}},
                        .pond = {draft.near(62, 32, 1), tiles(draft.roll(4, 7), 3), tiles(3)},
                        .course = static_cast<std::uint32_t>(draft.roll(0, 1 << 20)),
                        .slope = draft.roll(-4, 14)};

    const MapPoint second = tiles(draft.roll(42, 54), 10);
    const MapPoint corner = draft.near(84, 11, 1);
    draft.add_site(second, {draft.roll(0, 1) * 2 - 1, -1});
    draft.add_site(corner, {1, -1});
    const MapPoint bend = draft.near(34, 30, 2);
    const MapPoint landing = tiles(47, 41);
    for (const Stretch route : {Stretch{MapDraft::main_site, bend},
                                {bend, landing},
                                {landing, map_centre},
                                {second, {second.x, tiles(48 - down)}},
                                {corner, tiles(46 + across, 50 - down)}}) {
        draft.add_route(route);
    }

    draft.paint([&](MapPoint p) { return river_cell(draft, valley, p); });
    draft.plant(130, [&](MapPoint p) { return draft.noise(p, 230, 4) + 30; });
    return draft.finish();
}

} // namespace craterline::sim::maps

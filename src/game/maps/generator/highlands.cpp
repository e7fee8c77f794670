#include "game/maps/generator/designs.hpp"

namespace craterline::sim::maps {
namespace {

constexpr int cliff_width = 44;
constexpr int ramp_radius = 68;

struct Heights {
    std::vector<RoundedRect> plateaus;
    std::vector<Stretch> ramps;
};

Cell highland_cell(const MapDraft& draft, const Heights& heights, MapPoint p) {
    int outside = map_side;
    for (const RoundedRect& plateau : heights.plateaus) { outside = std::min(outside, distance_to(plateau, p)); }
    // Calm near a ramp, so that it meets its cliff squarely.
    const int to_ramp = distance_to(heights.ramps, p);
    outside += (draft.roughness(p) * 3 / 2 + draft.noise(p, 300, 1) / 2) * std::min(to_ramp, tiles(5)) / tiles(5);

    if (outside < 0 && outside >= -cliff_width) {
        const bool ramp = to_ramp < ramp_radius;
        return {.kind = ramp ? TerrainKind::ramp : TerrainKind::cliff,
                .floor = TerrainKind::dirt,
                .level = static_cast<std::uint8_t>(outside < -cliff_width / 2 ? 1 : 0),
                .walkable = ramp};
    }
    const std::uint8_t level = outside < 0 ? 1 : 0;
    if (level == 0 && draft.noise(p, 260, 2) + draft.roughness(p) / 2 > std::max(42, 110 - draft.clearance(p))) {
        return plain(TerrainKind::rocky);
    }
    const int trodden = std::min(draft.distance_to_routes(p), draft.distance_to_sites(p) - tiles(4));
    return plain(draft.meadow(p, std::max(0, 50 - std::max(trodden, 0) / 2) - (level == 1 ? 12 : 20)), level);
}

} // namespace

GameMap highlands(MapDraft draft) {
    Heights heights;
    const auto add_ramp = [&](MapPoint top, MapPoint foot) {
        heights.ramps.push_back({top, foot});
        draft.add_route({top, foot});
    };
    const MapPoint natural = tiles(11, draft.roll(41, 45));
    const MapPoint third = tiles(draft.roll(44, 52), 10);
    const MapPoint corner = tiles(85, 11);
    draft.add_site(natural, {-1, 1});
    draft.add_site(third, {-1, -1});
    draft.add_site(corner, {1, -1});

    const int gate = draft.roll(16, 21);
    const MapPoint gate_top = tiles(gate, 25);
    const MapPoint gate_foot = tiles(gate, 34);
    heights.plateaus.push_back({{0, 0}, tiles(31, 30), tiles(9)});
    add_ramp(gate_top, gate_foot);

    const int pass = draft.roll(13, 15);
    const MapPoint pass_top = tiles(77, pass);
    const MapPoint pass_foot = tiles(68, pass);
    heights.plateaus.push_back({tiles(96, 0), tiles(23, draft.roll(24, 28)), tiles(10)});
    add_ramp(pass_top, pass_foot);

    // A hill to hold, beside the open middle, with a way up from each end.
    const MapPoint hill = draft.near(68, 35, 2);
    const int hill_reach = draft.roll(8, 10);
    heights.plateaus.push_back({hill, tiles(hill_reach, draft.roll(6, 7)), tiles(5)});
    add_ramp(hill - tiles(hill_reach + 2, 0), hill + tiles(hill_reach + 2, 0));

    const MapPoint west_fork = draft.near(29, 42, 3);
    const MapPoint north_fork = draft.near(50, 24, 3);
    for (const Stretch route : {Stretch{MapDraft::main_site, gate_top},
                                {gate_foot, west_fork},
                                {natural, west_fork},
                                {west_fork, map_centre},
                                {map_centre, north_fork},
                                {north_fork, third},
                                {north_fork, pass_foot},
                                {pass_top, corner}}) {
        draft.add_route(route);
    }
    // A knoll that only flyers reach.
    heights.plateaus.push_back({draft.near(39, 33, 1), tiles(3, draft.roll(3, 4)), tiles(3)});

    draft.paint([&](MapPoint p) { return highland_cell(draft, heights, p); });
    draft.plant(140,
                [&](MapPoint p) { return distance_to(map_centre, p) < tiles(13) ? -1 : draft.noise(p, 250, 3) + 30; });
    return draft.finish();
}

} // namespace craterline::sim::maps

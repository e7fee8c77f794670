#include "game/maps/generator/designs.hpp"

namespace craterline::sim::maps {
namespace {

constexpr int highway_radius = 48;
constexpr int street_radius = highway_radius + tile_side; // with its sidewalks
constexpr int house_pairs = 20, car_pairs = 6, people_pairs = 15;

struct Plan {
    std::vector<Stretch> streets; // each runs east or south, along the middles of tiles
    std::vector<MapRect> estates;
    MapRect park, plaza;
    RoundedRect pond;
};

bool is_in(MapRect block, MapPoint p) { return block.contains(p) || block.contains(opposite(p)); }

// Unlike a distance, this gives square ends and corners.
bool is_beside(const Stretch& street, MapPoint p, int radius) {
    return is_in(MapRect{street.from.x, street.from.y, street.to.x, street.to.y}.grown(radius), p);
}

int count_streets(const Plan& plan, MapPoint p, int radius) {
    return static_cast<int>(
        std::ranges::count_if(plan.streets, [&](const Stretch& street) { return is_beside(street, p, radius); }));
}

// Four streets each way make nine blocks: the plaza, and four with their twins.
Plan plan_town(MapDraft& draft) {
    const auto lines = [&] {
        const int inner = tiles(draft.roll(39, 41)) + tile_side / 2;
        const int outer = inner - tiles(draft.roll(14, 16));
        return std::array{outer, inner, map_side - inner, map_side - outer};
    };
    const std::array xs = lines();
    const std::array ys = lines();
    const auto block = [&](int column, int row) {
        return MapRect{xs.at(column), ys.at(row), xs.at(column + 1), ys.at(row + 1)}.grown(-street_radius);
    };
    Plan plan{.streets = {{{xs[0], ys[0]}, {map_side, ys[0]}},
                          {{xs[0], ys[1]}, {xs[3], ys[1]}},
                          {{xs[0], ys[0]}, {xs[0], map_side}},
                          {{xs[1], ys[0]}, {xs[1], ys[3]}}},
              .estates = {block(0, 0), block(1, 0), block(2, 0), block(0, 1)},
              .plaza = block(1, 1)};
    const auto park = plan.estates.begin() + draft.roll(1, 3);
    plan.park = *park;
    plan.estates.erase(park);
    plan.pond = {{(plan.park.left + plan.park.right) / 2, (plan.park.top + plan.park.bottom) / 2}, {72, 60}, 56};
    return plan;
}

Cell town_cell(const MapDraft& draft, const Plan& plan, MapPoint p) {
    if (count_streets(plan, p, highway_radius) > 0) { return plain(TerrainKind::road); }
    if (count_streets(plan, p, street_radius) > 0) { return plain(TerrainKind::sidewalk); }
    if (is_in(plan.plaza, p)) { return plain(TerrainKind::cement); }
    if (is_in(plan.park, p)) {
        const bool wet = distance_to(plan.pond, p) + draft.roughness(p) / 2 < 0;
        return plain(wet ? TerrainKind::shallow_water : TerrainKind::grass);
    }
    if (std::ranges::any_of(plan.estates, [p](MapRect estate) { return is_in(estate, p); })) {
        return plain(draft.meadow(p, -40));
    }
    const int trodden = std::max(std::min(draft.distance_to_routes(p), draft.distance_to_sites(p) - tiles(4)), 0);
    return plain(draft.meadow(p, std::max(0, 55 - trodden / 2) - 20));
}

// Takes one of the places, by chance.
template <class Place>
Place draw(MapDraft& draft, std::vector<Place>& places) {
    std::swap(places.at(draft.roll(0, static_cast<int>(places.size()) - 1)), places.back());
    const Place drawn = places.back();
    places.pop_back();
    return drawn;
}

void build_houses(MapDraft& draft, const Plan& plan) {
    std::vector<MapPoint> lots;
    for (const MapRect estate : plan.estates) {
        const Size room{estate.width() / tile_side - 2, estate.height() / tile_side - 2};
        const Size gaps{room.width / 3, room.height / 3};
        for_each_point(TileRect{0, 0, gaps.width + 1, gaps.height + 1}, [&](TilePoint lot) {
            if (lot.x % gaps.width != 0 && lot.y % gaps.height != 0) { return; } // not on a street
            lots.push_back(estate.corner() +
                           tiles(1 + lot.x * room.width / gaps.width, 1 + lot.y * room.height / gaps.height));
        });
    }
    for (int i = 0; i < house_pairs; ++i) { draft.put("house", draw(draft, lots)); }
}

void fill_streets(MapDraft& draft, const Plan& plan) {
    struct Spot {
        MapPoint at, right;
        int heading = 0;
    };
    std::vector<Spot> spots;
    for (const Stretch& street : plan.streets) {
        const bool eastward = street.from.y == street.to.y;
        const MapPoint ahead = eastward ? MapPoint{1, 0} : MapPoint{0, 1};
        for (MapPoint at = street.from; std::max(at.x, at.y) < tiles(70); at = at + ahead * tiles(2)) {
            if (count_streets(plan, at, street_radius) > 1 || draft.clearance(at) < tiles(3)) { continue; }
            spots.push_back({at, {-ahead.y, ahead.x}, eastward ? 90 : 180});
        }
    }
    for (int i = 0; i < car_pairs + people_pairs; ++i) {
        const Spot spot = draw(draft, spots);
        const int side = draft.roll(0, 1) * 2 - 1;
        const int heading = side > 0 ? spot.heading : (spot.heading + 180) % 360;
        if (i < car_pairs) {
            draft.put(i % 3 == 0 ? "van" : "car", spot.at + spot.right * (side * highway_radius / 2), heading);
        } else {
            draft.put(i % 4 == 0 ? "jogger" : "person", spot.at + spot.right * (side * tiles(2)), heading);
        }
    }
}

} // namespace

GameMap town(MapDraft draft) {
    const Plan plan = plan_town(draft);
    const MapPoint crossing = plan.streets[0].from;
    const MapPoint west = tiles(10, draft.roll(40, 52));
    const MapPoint north = tiles(draft.roll(44, 54), 10);
    const MapPoint corner = tiles(85, 10);
    draft.add_site(west, {-1, 1});
    draft.add_site(north, {1, -1});
    draft.add_site(corner, {1, -1});
    draft.add_route({MapDraft::main_site, crossing});
    draft.add_route({west, {crossing.x - street_radius, west.y}});
    draft.add_route({north, {north.x, crossing.y - street_radius}});
    draft.add_route({corner, {corner.x, crossing.y - street_radius}});

    draft.paint([&](MapPoint p) { return town_cell(draft, plan, p); });
    build_houses(draft, plan);
    fill_streets(draft, plan);
    const MapRect built_up{crossing.x, crossing.y, opposite(crossing).x, opposite(crossing).y};
    draft.plant(20, [&](MapPoint p) { return is_in(plan.park, p) ? 0 : -1; });
    // In back gardens, clear of the houses along each street.
    draft.plant(12, [&](MapPoint p) {
        const auto hides = [p](MapRect estate) { return is_in(estate.grown(-tiles(3)), p); };
        return std::ranges::any_of(plan.estates, hides) ? 0 : -1;
    });
    draft.plant(110, [&](MapPoint p) { return built_up.contains(p) ? -1 : draft.noise(p, 230, 1) + 30; });

    GameMap map = draft.finish();
    map.things.push_back({"behemoth", map_centre});
    return map;
}

} // namespace craterline::sim::maps

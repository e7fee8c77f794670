#pragma once

#include <functional>

#include "game/maps/generator/outlines.hpp"
#include "game/sim/game_map.hpp"

namespace craterline::sim::maps {

constexpr Cell plain(TerrainKind kind, std::uint8_t level = 0) {
    return {.kind = kind, .floor = kind, .level = level, .walkable = kind < TerrainKind::medium_water};
}

// A map in the making, with its first start in the north-west. Whatever is added gets a twin on the other side, so
// that no design can be unfair.
class MapDraft {
public:
    // Kept level and clear for the first player's buildings.
    static constexpr RoundedRect main_ground{{0, 0}, tiles(28, 27), tiles(7)};
    static constexpr MapPoint main_site = tiles(11, 11);

    explicit MapDraft(std::uint32_t seed);

    // Both ends included. Never twice among the arguments of one call, whose order each compiler chooses.
    int roll(int least, int most);
    // The corner of a tile, up to `spread` tiles each way from the given one.
    MapPoint near(int x, int y, int spread);
    // From -100 to 100 but mostly within 30 of 0, and alike on both sides. Each `layer` is a different pattern.
    int noise(MapPoint p, int side, std::uint32_t layer) const;
    // Up to about a tile either way: what makes an outline look natural.
    int roughness(MapPoint p) const;
    // Grass, thinning through scrub to dirt where `wear` and the noise add up to more than 0.
    TerrainKind meadow(MapPoint p, int wear) const;

    // `at` is the corner of a tile. The resources lie towards `behind`, whose members are 1 or -1.
    void add_site(MapPoint at, TilePoint behind);
    // A way that nothing may be put in.
    void add_route(Stretch route) { routes_.push_back(route); }
    int distance_to_routes(MapPoint p) const { return distance_to(routes_, p); }
    int distance_to_sites(MapPoint p) const;
    // From the main, the other sites with their resources, and the routes.
    int clearance(MapPoint p) const;

    // `cell_for` is given the middles of cells.
    void paint(const std::function<Cell(MapPoint)>& cell_for);
    void put(std::string_view type, MapPoint at, int heading = 180);
    // Up to `pairs` trees, on the clear soil where `woodedness` is highest, and none where it is negative.
    void plant(int pairs, const std::function<int(MapPoint)>& woodedness);

    // Lays out the resources, and turns the map one of four ways.
    GameMap finish();

private:
    struct Site {
        MapPoint at;
        TilePoint behind;
    };
    bool is_soil(TilePoint tile) const;

    std::uint32_t seed_;
    int rolls_ = 0;
    GameMap map_;
    std::vector<Site> sites_;
    std::vector<Stretch> routes_;
};

} // namespace craterline::sim::maps

#include "game/maps/melee_map.hpp"

#include <fmt/core.h>

#include "game/sim/placement.hpp"
#include "io/maps/starcraft_map.hpp"
#include "io/maps/tiled/tiled_map.hpp"

namespace craterline {
namespace {

using sim::middle_of;

constexpr int first_mineral_type = 176, geyser_type = 188;
constexpr std::array<std::string_view, 3> crystal_types{"crystals", "crystals_leaning", "crystals_squat"};
constexpr Size base_size{4, 3}, crystal_size{2, 1}, vent_size{4, 2};

// In tiles, between edges.
constexpr int least_gap = 3, greatest_gap = 6; // from a base to its resources
constexpr int crystal_link = 3, vent_link = 7; // within a cluster
constexpr int search_reach = 12;
constexpr int fewest_crystals = 4; // of a site; fewer are there to block a path

struct Resource {
    std::string_view type;
    TileRect tiles;
    int level = 0;

    bool is_vent() const { return type == "vent"; }
};
using Resources = std::vector<Resource>;

// The whole tiles whose middle is nearest.
TileRect block_about(MapPoint at, Size size) {
    return TileRect::at(tile_at(at - MapPoint{(size.width - 1) * tile_side / 2, (size.height - 1) * tile_side / 2}),
                        size);
}

int gap_between(TileRect a, TileRect b) {
    return std::max({a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom});
}

std::int64_t squared_distance(MapPoint a, MapPoint b) {
    const MapPoint way = a - b;
    return std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y;
}

// Moves the resources that pass the test to the end of `to`.
template <class Test>
void move_resources(Resources& from, Resources& to, Test test) {
    std::ranges::copy_if(from, std::back_inserter(to), test);
    std::erase_if(from, test);
}

// Takes the last resource, and all that a chain of neighbours on its level leads to.
Resources take_cluster(Resources& loose) {
    Resources cluster{loose.back()};
    loose.pop_back();
    for (std::size_t next = 0; next < cluster.size(); ++next) {
        move_resources(loose, cluster, [member = cluster[next]](const Resource& other) {
            const int link = member.is_vent() || other.is_vent() ? vent_link : crystal_link;
            return other.level == member.level && gap_between(member.tiles, other.tiles) <= link;
        });
    }
    return cluster;
}

// StarCraft's stony ground stops nothing, and its maps lay it over ramps and mains. Ours would stop wheels and
// builders.
void smooth_rocky_ground(Terrain& terrain) {
    for (Cell& cell : terrain.cells.values()) {
        if (cell.walkable && cell.kind == TerrainKind::rocky) { cell.kind = cell.floor = TerrainKind::dirt; }
    }
}

class SiteFinder {
public:
    explicit SiteFinder(sim::GameMap& map) : map_(map), taken_(map.terrain.tiles()) {}

    void add_resource(std::string_view type, MapPoint at, Size size) {
        const TileRect tiles = block_about(at, size);
        if (!is_free(tiles)) { return; } // map makers stack them
        take(tiles);
        loose_.push_back({type, tiles, level_of(tiles)});
    }

    // False if there is no room for a base near there.
    bool add_start(MapPoint at) {
        const auto base = best_base(at, [&](TileRect tiles) { return squared_distance(middle_of(tiles), at); });
        if (!base) { return false; }
        map_.starts.push_back(middle_of(*base));
        settle(*base, take_worked(loose_, *base));
        return true;
    }

    void add_other_sites() {
        while (!loose_.empty()) {
            Resources cluster = take_cluster(loose_);
            const std::optional<TileRect> base = base_for(cluster);
            if (!base) { continue; }
            const Resources worked = take_worked(cluster, *base);
            if (std::ranges::count(worked, false, &Resource::is_vent) < fewest_crystals) { continue; }
            settle(*base, worked);
            loose_.insert(loose_.end(), cluster.begin(), cluster.end()); // these may be another site's
        }
    }

private:
    int level_of(TileRect tiles) const { return map_.terrain.cells[cell_at(middle_of(tiles))].level; }

    bool is_free(TileRect tiles) const {
        bool free = true;
        for_each_point(tiles, [&](TilePoint tile) { free &= taken_.value_or(tile, 1) == 0; });
        return free;
    }

    void take(TileRect tiles) {
        for_each_point(tiles, [&](TilePoint tile) { taken_[tile] = 1; });
    }

    bool fits_base(TileRect tiles) const {
        if (!is_free(tiles)) { return false; }
        bool fits = true;
        for_each_point(tiles, [&](TilePoint tile) { fits &= sim::is_level_ground(map_.terrain, tile); });
        return fits;
    }

    // The block of least cost; the first of equals. `cost_of` may rule a block out by giving no cost.
    template <class Cost>
    std::optional<TileRect> best_base(MapPoint near, Cost cost_of) const {
        std::optional<TileRect> best;
        std::int64_t least = 0;
        const TilePoint first = block_about(near, base_size).corner();
        for_each_point(TileRect::at(first, {1, 1}).grown(search_reach), [&](TilePoint corner) {
            const TileRect tiles = TileRect::at(corner, base_size);
            if (!fits_base(tiles)) { return; }
            if (const std::optional<std::int64_t> cost = cost_of(tiles); cost && (!best || *cost < least)) {
                best = tiles;
                least = *cost;
            }
        });
        return best;
    }

    std::optional<TileRect> base_for(const Resources& cluster) const {
        MapPoint sum;
        for (const Resource& resource : cluster) { sum = sum + middle_of(resource.tiles); }
        const int count = static_cast<int>(cluster.size());
        return best_base({sum.x / count, sum.y / count}, [&](TileRect tiles) -> std::optional<std::int64_t> {
            if (level_of(tiles) != cluster[0].level) { return std::nullopt; }
            std::int64_t cost = 0;
            for (const Resource& resource : cluster) {
                if (gap_between(tiles, resource.tiles) < least_gap) { return std::nullopt; }
                // Capped, so that a stray patch does not pull the base away from the rest.
                cost += std::min(squared_distance(middle_of(tiles), middle_of(resource.tiles)),
                                 squared_distance({}, corner_of({search_reach, 0})));
            }
            return cost;
        });
    }

    Resources take_worked(Resources& from, TileRect base) const {
        Resources worked;
        move_resources(from, worked, [&](const Resource& resource) {
            return resource.level == level_of(base) && gap_between(base, resource.tiles) <= greatest_gap;
        });
        return worked;
    }

    void settle(TileRect base, const Resources& worked) {
        take(base);
        map_.sites.push_back(middle_of(base));
        for (const Resource& resource : worked) {
            map_.things.push_back({std::string(resource.type), middle_of(resource.tiles)});
        }
    }

    sim::GameMap& map_;
    TileGrid<std::uint8_t> taken_;
    Resources loose_; // of no site yet
};

// `needed` names the starts as the map's editor does.
Result<void> add_sites(SiteFinder& finder, std::span<const MapPoint> starts, const File& file,
                       std::string_view needed) {
    if (starts.size() < 2) {
        return fail(error_in(file.name, fmt::format("a game needs 2 {}, and this map has {}", needed, starts.size())));
    }
    for (const MapPoint at : starts) {
        if (!finder.add_start(at)) {
            return fail(error_in(
                file.name, fmt::format("there is no room for a base near the start location at {}, {}", at.x, at.y)));
        }
    }
    finder.add_other_sites();
    return {};
}

Result<sim::GameMap> tiled_melee_map(const File& file, const FileTree& data) {
    CRL_TRY(TiledMap source, load_tiled_map(file, data));
    sim::GameMap map{.name = std::move(source.name), .terrain = std::move(source.terrain)};
    SiteFinder finder(map);
    for (const MapPoint at : source.vents) { finder.add_resource("vent", at, vent_size); }
    for (std::size_t i = 0; i < source.crystals.size(); ++i) {
        finder.add_resource(crystal_types[i % crystal_types.size()], source.crystals[i], crystal_size);
    }
    CRL_TRY(add_sites(finder, source.starts, file, "objects of class \"start\""));
    return map;
}

} // namespace

Result<sim::GameMap> melee_map(const File& file, const FileTree& data, const std::string& code_page) {
    if (is_tiled_map(file)) { return tiled_melee_map(file, data); }
    CRL_TRY(StarcraftMap source, load_starcraft_map(file, data, code_page));
    sim::GameMap map{.name = std::move(source.name), .terrain = std::move(source.terrain)};
    smooth_rocky_ground(map.terrain);

    SiteFinder finder(map);
    std::map<int, MapPoint> starts; // by owner
    for (const PlacedUnit& unit : source.units) {
        if (unit.type == start_location_type) { starts[unit.owner] = unit.at; }
        if (unit.type == geyser_type) { finder.add_resource("vent", unit.at, vent_size); }
        if (const auto look = static_cast<std::size_t>(unit.type - first_mineral_type); look < crystal_types.size()) {
            finder.add_resource(crystal_types[look], unit.at, crystal_size);
        }
    }
    std::vector<MapPoint> places;
    std::ranges::transform(starts, std::back_inserter(places), [](const auto& start) { return start.second; });
    CRL_TRY(add_sites(finder, places, file, "start locations"));
    return map;
}

} // namespace craterline

#pragma once

#include "game/sim/rules.hpp"
#include "scene/snapshot.hpp"

namespace craterline::sim {

// Why a command was refused. The game's string table has a sentence for each.
enum class Refusal : std::uint8_t {
    ore,
    gas,
    supply,
    queue_full,
    bad_ground,
    in_the_way,
    needs_creep,
    on_creep,
    near_resources,
    needs_vent,
    cannot_hit,
    not_ready,
    unreachable,
    too_many,
    needs_building,
    researched,
};
constexpr std::array<std::string_view, 16> refusal_names{
    "Ore",           "Gas",       "Supply",    "QueueFull", "BadGround",   "InTheWay", "NeedsCreep",    "OnCreep",
    "NearResources", "NeedsVent", "CannotHit", "NotReady",  "Unreachable", "TooMany",  "NeedsBuilding", "Researched"};

// The whole tiles that it blocks with its middle near there.
constexpr TileRect tiles_of(const Kind& kind, MapPoint middle) {
    return TileRect::at(tile_at(middle + MapPoint{16 - 16 * kind.tiles.width, 16 - 16 * kind.tiles.height}),
                        kind.tiles);
}
constexpr MapPoint middle_of(TileRect tiles) {
    return {(tiles.left + tiles.right) * 16, (tiles.top + tiles.bottom) * 16};
}

// What stands on the map, as the simulation knows it or as a player does.
struct Site {
    struct Standing {
        TileRect tiles;
        Role role;
    };
    const Terrain& terrain;
    const TileGrid<std::uint8_t>& creep;
    std::vector<Standing> standing = {};

    static Site known_from(const Snapshot& seen, const Rules& rules);
    std::optional<Refusal> fault_of(const Kind& kind, TileRect tiles) const;
};

// Craters do not count, so that a ruined base can be built again.
bool is_level_ground(const Terrain& terrain, TilePoint tile);

} // namespace craterline::sim

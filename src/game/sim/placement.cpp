#include "game/sim/placement.hpp"

namespace craterline::sim {

bool is_level_ground(const Terrain& terrain, TilePoint tile) {
    if (!TileRect::of(terrain.tiles()).contains(tile)) { return false; }
    const CellPoint corner = cell_at(corner_of(tile));
    bool level = true;
    for_each_point(Rect<Cells>::at(corner, {cells_per_tile, cells_per_tile}), [&](CellPoint at) {
        const Cell& cell = terrain.cells[at];
        level = level && cell.walkable && !is_water(cell.kind) && cell.kind != TerrainKind::ramp &&
                cell.detail != TerrainDetail::bridge && cell.level == terrain.cells[corner].level;
    });
    return level;
}

Site Site::known_from(const Snapshot& seen, const Rules& rules) {
    Site site{*seen.terrain, seen.creep};
    for (const SeenUnit& unit : seen.units) {
        const Kind& kind = rules.kinds[unit.type->index];
        if (kind.stands() && unit.presence != Presence::dying) {
            site.standing.push_back({tiles_of(kind, pixel_at(unit.stance.at)), kind.role});
        }
    }
    return site;
}

std::optional<Refusal> Site::fault_of(const Kind& kind, TileRect tiles) const {
    if (kind.role == Role::refinery) {
        const auto is_here = [&](Role role) {
            return std::ranges::any_of(
                standing, [&](const Standing& other) { return other.role == role && other.tiles == tiles; });
        };
        return is_here(Role::vent) && !is_here(Role::refinery) ? std::nullopt : std::optional(Refusal::needs_vent);
    }
    std::optional<Refusal> fault;
    for_each_point(tiles, [&](TilePoint tile) {
        if (fault) { return; }
        if (!is_level_ground(terrain, tile)) {
            fault = Refusal::bad_ground;
        } else if (creep[tile] == 0 ? kind.needs_creep : !kind.regrows && !is_neutral(kind.role)) {
            fault = kind.needs_creep ? Refusal::needs_creep : Refusal::on_creep;
        }
    });
    for (auto other = standing.begin(); other != standing.end() && !fault; ++other) {
        const bool is_resource = other->role == Role::ore || other->role == Role::vent || other->role == Role::refinery;
        if (kind.role == Role::base && is_resource && other->tiles.grown(2).overlaps(tiles)) {
            fault = Refusal::near_resources;
        }
        if (other->tiles.overlaps(tiles)) { fault = Refusal::in_the_way; }
    }
    return fault;
}

} // namespace craterline::sim

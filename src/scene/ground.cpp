#include "scene/ground.hpp"

namespace craterline {
namespace {

// By TerrainKind.
constexpr std::array<std::uint8_t, terrain_names.size()> softnesses{55, 2, 3, 2, 8, 45, 75, 40, 100, 90, 4, 1, 15};

constexpr int squared(MapPoint way) { return way.x * way.x + way.y * way.y; }

bool touches(const Scar& scar, TilePoint tile) {
    const MapPoint corner = corner_of(tile);
    const MapPoint nearest{std::clamp(scar.at.x, corner.x, corner.x + tile_side),
                           std::clamp(scar.at.y, corner.y, corner.y + tile_side)};
    return squared(nearest - scar.at) < scar.reach() * scar.reach();
}

} // namespace

Ground::Ground(std::shared_ptr<const Terrain> terrain) : terrain_(std::move(terrain)), broken_(terrain_->tiles()) {}

TerrainKind Ground::kind(CellPoint cell) const {
    const TerrainKind whole = terrain_->cells[cell].kind;
    const bool broken = broken_[{cell.x / cells_per_tile, cell.y / cells_per_tile}] != 0;
    return broken && takes_scars(whole) ? TerrainKind::rocky : whole;
}

int Ground::softness(TilePoint tile) const {
    return softnesses[static_cast<std::size_t>(terrain_->cells[middle_of(tile)].kind)];
}

// Unless it was broken by a scar that all see who are to see the next. Any other scar must not count: one that breaks a
// tile is never pushed out, so its staying would tell of what is hidden.
bool Ground::seems_whole(TilePoint tile, PlayerMask hidden_from) const {
    return broken_[tile] == 0 || std::ranges::none_of(records_of(scars_[tile]), [&](const auto& record) {
               return (record->hidden_from & ~hidden_from) == 0 && std::ranges::count(record->made_rocky, tile) != 0;
           });
}

// The tile under its centre, and each whose middle it covers.
std::vector<TilePoint> Ground::tiles_broken_by(const Scar& scar, PlayerMask hidden_from) const {
    std::vector<TilePoint> tiles;
    if (scar.kind != ScarKind::crater && scar.kind != ScarKind::footprint) { return tiles; }
    for_each_point(scar.tiles().clipped(broken_.bounds()), [&](TilePoint tile) {
        const bool covered = squared(corner_of(tile) + MapPoint{16, 16} - scar.at) <= scar.radius * scar.radius;
        if ((tile == tile_at(scar.at) || (covered && takes_scars(kind(tile)))) && seems_whole(tile, hidden_from)) {
            tiles.push_back(tile);
        }
    });
    return tiles;
}

// The smallest goes, and of equals the oldest. It goes from every tile, or it would be cut off at this one's border.
// A scar that is hidden from someone must not push out one that they see, until the tile is very full.
void Ground::make_room(TilePoint tile, const ScarRecord& coming) {
    const bool is_very_full = records_of(scars_[tile]).size() >= limits::scars_on_a_tile / 4;
    std::shared_ptr<const ScarRecord> least;
    std::size_t cosmetic = 0;
    for (const auto& record : records_of(scars_[tile])) {
        if (record->scar.kind != coming.scar.kind || !record->made_rocky.empty()) { continue; }
        if (record->hidden_from != coming.hidden_from && !is_very_full) { continue; }
        ++cosmetic;
        if (!least || record->scar.radius < least->scar.radius) { least = record; }
    }
    if (cosmetic < most_cosmetic_scars) { return; }
    for_each_point(least->scar.tiles().clipped(broken_.bounds()), [&](TilePoint marked) {
        if (!scars_[marked]) { return; }
        auto rest = std::make_shared<TileScars>(*scars_[marked]);
        if (std::erase(*rest, least) != 0) { scars_.set(marked, std::move(rest)); }
    });
}

bool Ground::add(const Scar& scar, Tick tick, PlayerMask hidden_from) {
    const CellPoint centre = cell_at(scar.at);
    if (!terrain_->cells.contains(centre) || !takes_scars(terrain_->cells[centre].kind)) { return false; }
    const auto record = std::make_shared<ScarRecord>(
        ScarRecord{scar, tick, next_number_, tiles_broken_by(scar, hidden_from), hidden_from});
    for_each_point(scar.tiles().clipped(broken_.bounds()), [&](TilePoint tile) {
        if (!touches(scar, tile)) { return; }
        if (record->made_rocky.empty()) { make_room(tile, *record); }
        auto more = std::make_shared<TileScars>(scars_[tile] ? *scars_[tile] : TileScars());
        more->push_back(record);
        restore(tile, std::move(more));
    });
    return true;
}

void Ground::restore(TilePoint tile, ScarMap::Entry scars) {
    for (const auto& record : records_of(scars)) {
        next_number_ = std::max(next_number_, record->number + 1);
        if (broken_[tile] == 0 && std::ranges::count(record->made_rocky, tile) != 0) { broken_[tile] = 1; }
    }
    scars_.set(tile, std::move(scars));
}

} // namespace craterline

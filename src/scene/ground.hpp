#pragma once

#include "scene/scar_map.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// Water, lava, cliffs and the void keep no mark.
constexpr bool takes_scars(TerrainKind kind) { return kind < TerrainKind::shallow_water; }

// Terrain and what has happened to it, in integers, for views and simulations alike.
class Ground {
public:
    // Of the records of one kind that changed no tile, a tile keeps this many.
    static constexpr std::size_t most_cosmetic_scars = 16;

    Ground() = default;
    explicit Ground(std::shared_ptr<const Terrain> terrain);

    // Both take points on the map.
    TerrainKind kind(CellPoint cell) const;
    TerrainKind kind(TilePoint tile) const { return kind(middle_of(tile)); }
    // From 0 for what keeps no mark to 100 for mud. Broken ground is as soft as it was.
    int softness(TilePoint tile) const;

    const ScarMap& scars() const { return scars_; }

    // Records the scar and changes the tiles' kind. False, and nothing happens, where its centre takes none.
    bool add(const Scar& scar, Tick tick, PlayerMask hidden_from = 0);
    // Puts back what a file holds for a tile, outcomes included.
    void restore(TilePoint tile, ScarMap::Entry scars);

private:
    static constexpr CellPoint middle_of(TilePoint tile) { return cell_at(corner_of(tile) + MapPoint{16, 16}); }
    bool seems_whole(TilePoint tile, PlayerMask hidden_from) const;
    std::vector<TilePoint> tiles_broken_by(const Scar& scar, PlayerMask hidden_from) const;
    void make_room(TilePoint tile, const ScarRecord& coming);

    std::shared_ptr<const Terrain> terrain_;
    ScarMap scars_;
    TileGrid<std::uint8_t> broken_;
    std::uint32_t next_number_ = 0;
};

} // namespace craterline

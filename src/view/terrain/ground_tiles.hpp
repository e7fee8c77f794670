#pragma once

#include <unordered_map>

#include "art/art_cache.hpp"
#include "base/aligned_buffer.hpp"
#include "draw/serial.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"
#include "view/terrain/ground_art.hpp"

namespace craterline {

struct TileSlot final : Slot<AlignedBuffer<Pixel>> {
    Serial serial = 0;
    int frame = 0; // of its animation, as it was painted
};

// The ground's pixels as a cache: base art, then scars, then creep. Any tile can be dropped and made again to the same
// bytes. Games on one map may share one: they have the bare tiles in common.
class GroundTiles {
    struct MarkedTile {
        TileSlot slot;
        ScarMap::Entry scars; // these two are what the slot was painted with
        int creep = 0;
    };

public:
    // One game's tiles with scars or creep. It must outlast the GroundTiles.
    using Marked = std::unordered_map<std::size_t, MarkedTile>;

    GroundTiles(GroundArt art, Size tiles, ArtCache& cache);
    GroundTiles(const GroundTiles&) = delete;
    GroundTiles& operator=(const GroundTiles&) = delete;
    ~GroundTiles();

    const GroundArt& art() const { return art_; }
    // Before each picture.
    void use_game(Marked& marked, double tick_ms) {
        marked_ = &marked;
        art_.use_tick_length(tick_ms);
    }

    // Pins a tile of the map as the viewer knows it. Its pixels are there once the cache has filled its orders.
    const TileSlot& require(const Snapshot& seen, TilePoint tile, Zoom zoom);
    // Once all of a picture's tiles have been required: draws new scars into those that were already painted.
    void stamp_new_scars();
    // Whether requiring the tile would cost next to nothing.
    bool has(const Snapshot& seen, TilePoint tile, Zoom zoom);

private:
    struct Level {
        std::vector<TileSlot> bare, creep;
    };
    struct NewMark {
        const ScarRecord* record;
        TilePoint tile;
        ImageView pixels;
    };
    Level& level_for(Zoom zoom);
    TileSlot& bare_slot(TilePoint tile, Zoom zoom);
    std::size_t key_of(TilePoint tile, Zoom zoom) const {
        return (zoom.level() * tiles_.height + tile.y) * tiles_.width + tile.x;
    }
    bool add_marks(MarkedTile& own, const ScarMap::Entry& scars, TilePoint tile, Zoom zoom);
    template <class Paint>
    void order(TileSlot& slot, Zoom zoom, const Paint& paint);

    GroundArt art_;
    Size tiles_;
    ArtCache& cache_;
    std::size_t held_bytes_ = 0;
    std::array<Level, Zoom::tile_sides.size()> levels_;
    Marked* marked_ = nullptr;
    std::vector<NewMark> new_marks_;
};

} // namespace craterline

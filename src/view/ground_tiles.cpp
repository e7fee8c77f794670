#include "view/ground_tiles.hpp"

#include "view/creep_look.hpp"

namespace craterline {

GroundTiles::GroundTiles(GroundArt art, Size tiles, ArtCache& cache)
    : art_(std::move(art)), tiles_(tiles), cache_(cache), held_bytes_(art_.resident_bytes()) {
    cache_.hold(held_bytes_);
}

GroundTiles::~GroundTiles() {
    cache_.drop_all();
    cache_.release(held_bytes_);
}

GroundTiles::Level& GroundTiles::level_for(Zoom zoom) {
    Level& level = levels_[zoom.level()];
    if (level.own.empty()) {
        level = {std::vector<OwnTile>(tiles_.area()), std::vector<TileSlot>(art_.shared_tile_count()),
                 std::vector<TileSlot>(plain_creep_fills + rare_creep_fills)};
        const std::size_t bytes = std::span(level.own).size_bytes() + std::span(level.shared).size_bytes();
        cache_.hold(bytes);
        held_bytes_ += bytes;
    }
    return level;
}

template <class Paint>
void GroundTiles::order(TileSlot& slot, Zoom zoom, Paint paint) {
    const int side = zoom.tile_pixels();
    const std::size_t pixels = Size{side, side}.area();
    cache_.order(slot, pixels * sizeof(Pixel), [&slot, side, pixels, paint] {
        if (!slot.content.data()) { slot.content = AlignedBuffer<Pixel>(pixels); }
        paint(ImageView{slot.content.data(), side, side, side});
        return pixels * sizeof(Pixel);
    });
}

bool GroundTiles::has(const Snapshot& seen, TilePoint tile, Zoom zoom) {
    const Level& level = level_for(zoom);
    const std::optional<std::size_t> shared = art_.shared_tile(tile);
    const TileSlot& slot = shared ? level.shared[*shared] : level.own[seen.creep.index_of(tile)].slot;
    return seen.creep[tile] != 0 || slot.content.data() != nullptr ||
           level.own[seen.creep.index_of(tile)].slot.content.data() != nullptr;
}

const TileSlot& GroundTiles::require(const Snapshot& seen, TilePoint tile, Zoom zoom) {
    Level& level = level_for(zoom);
    if (seen.creep[tile] != 0) {
        const int fill = creep_fill_at(tile);
        TileSlot& slot = level.creep[fill];
        if (!cache_.pin(slot)) {
            order(slot, zoom, [this, fill](ImageView out) { art_.paint_creep(fill, out); });
        }
        return slot;
    }

    const int edge = creep_edge_at(seen.creep, tile);
    if (const auto shared = art_.shared_tile(tile); shared && edge < 0) {
        TileSlot& slot = level.shared[*shared];
        if (!cache_.pin(slot)) {
            order(slot, zoom, [this, tile](ImageView out) { art_.paint(tile, out); });
        }
        return slot;
    }

    OwnTile& own = level.own[seen.creep.index_of(tile)];
    if (!cache_.pin(own.slot) || own.creep_edge != edge) {
        own.creep_edge = edge;
        order(own.slot, zoom, [this, tile, edge](ImageView out) {
            art_.paint(tile, out);
            if (edge >= 0) { art_.paint_creep_edge(edge, out); }
        });
    }
    return own.slot;
}

} // namespace craterline

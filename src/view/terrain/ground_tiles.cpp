#include "view/terrain/ground_tiles.hpp"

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
    if (level.bare.empty()) {
        level = {std::vector<TileSlot>(art_.painter() ? tiles_.area() : art_.shared_tile_count()),
                 std::vector<TileSlot>(plain_creep_fills + rare_creep_fills)};
        cache_.hold(std::span(level.bare).size_bytes());
        held_bytes_ += std::span(level.bare).size_bytes();
    }
    return level;
}

TileSlot& GroundTiles::bare_slot(TilePoint tile, Zoom zoom) {
    return level_for(zoom).bare[art_.shared_tile(tile).value_or(tile.y * tiles_.width + tile.x)];
}

template <class Paint>
void GroundTiles::order(TileSlot& slot, Zoom zoom, const Paint& paint) {
    const int side = zoom.tile_pixels();
    const std::size_t pixels = Size{side, side}.area();
    slot.serial = new_serial();
    cache_.order(slot, pixels * sizeof(Pixel), [&slot, side, pixels, paint] {
        if (!slot.content.data()) { slot.content = AlignedBuffer<Pixel>(pixels); }
        paint(ImageView{slot.content.data(), side, side, side});
        return pixels * sizeof(Pixel);
    });
}

bool GroundTiles::has(const Snapshot& seen, TilePoint tile, Zoom zoom) {
    if ((art_.shares_creep() && seen.creep[tile] != 0) || bare_slot(tile, zoom).content.data() != nullptr) {
        return true;
    }
    const auto marked = marked_->find(key_of(tile, zoom));
    return marked != marked_->end() && marked->second.slot.content.data() != nullptr;
}

const TileSlot& GroundTiles::require(const Snapshot& seen, TilePoint tile, Zoom zoom) {
    Level& level = level_for(zoom);
    if (art_.shares_creep() && seen.creep[tile] != 0) {
        const int fill = creep_fill_at(tile);
        TileSlot& slot = level.creep[fill];
        if (!cache_.pin(slot)) {
            order(slot, zoom, [this, fill](ImageView out) { art_.paint_creep(fill, out); });
        }
        return slot;
    }

    const int creep = art_.creep_on(seen.creep, tile);
    const ScarMap::Entry& scars = seen.scars[tile];
    const int frame = art_.animation_frame(tile, seen.time);
    if (creep == 0 && !scars) {
        TileSlot& slot = bare_slot(tile, zoom);
        if (!cache_.pin(slot) || slot.frame != frame) {
            slot.frame = frame;
            order(slot, zoom, [this, tile, frame](ImageView out) { art_.paint(tile, out, {}, 0, frame); });
        }
        return slot;
    }

    MarkedTile& own = (*marked_)[key_of(tile, zoom)];
    const bool kept = cache_.pin(own.slot) && own.creep == creep && own.slot.frame == frame;
    if (kept && own.scars == scars) { return own.slot; }
    if (!kept || !add_marks(own, scars, tile, zoom)) {
        // Copying is quicker than painting. No other tile of this picture can be filling a painted one.
        TileSlot& bare = bare_slot(tile, zoom);
        const bool copies = art_.painter() && creep == 0 && bare.content.data() != nullptr && cache_.pin(bare);
        order(own.slot, zoom,
              [this, tile, scars, creep, frame, from = copies ? bare.content.data() : nullptr](ImageView out) {
                  if (!from) { return art_.paint(tile, out, scars, creep, frame); }
                  std::copy_n(from, out.size().area(), out.pixels);
                  art_.stamp_all(tile, scars, out);
              });
    }
    own.slot.frame = frame;
    own.creep = creep;
    own.scars = scars;
    return own.slot;
}

// False when the tile has to be painted again instead.
bool GroundTiles::add_marks(MarkedTile& own, const ScarMap::Entry& scars, TilePoint tile, Zoom zoom) {
    // More come from a leap in time, and repainting shares those among the threads.
    constexpr std::size_t most_at_once = 4;
    if (!continues(scars, own.scars)) { return false; }
    const auto added = records_of(scars).subspan(records_of(own.scars).size());
    if (added.size() > (own.creep == 0 ? most_at_once : 0)) { return false; }
    const int side = zoom.tile_pixels();
    if (!added.empty()) { own.slot.serial = new_serial(); }
    for (const auto& record : added) {
        new_marks_.push_back({record.get(), tile, {own.slot.content.data(), side, side, side}});
    }
    return true;
}

void GroundTiles::stamp_new_scars() {
    std::ranges::sort(new_marks_, {}, [](const NewMark& mark) { return mark.record->number; });
    for (auto mark = new_marks_.begin(); mark != new_marks_.end();) {
        const ScarRecord& record = *mark->record;
        ScarCanvas canvas(record.scar.tiles().clipped(TileRect::of(tiles_)), mark->pixels.width);
        for (; mark != new_marks_.end() && mark->record == &record; ++mark) { canvas.attach(mark->tile, mark->pixels); }
        art_.stamp(record, canvas);
    }
    new_marks_.clear();
}

} // namespace craterline

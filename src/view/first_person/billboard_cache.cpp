#include "view/first_person/billboard_cache.hpp"

#include "base/math/hash.hpp"

namespace craterline {

std::size_t BillboardCache::Hash::operator()(const Key& key) const {
    return std::hash<const ArtImage*>()(key.image) ^
           scramble(static_cast<std::uint32_t>(key.level) + key.color * 65599 + key.tint + key.factor * 31);
}

const BillboardSlot& BillboardCache::require(const Key& key) {
    Key first = key;
    first.frame = 0;
    const auto [sheet, added] = sheets_.try_emplace(first, key.image ? key.image->frame_count() : 1);
    if (added) {
        held_bytes_ += std::span(sheet->second).size_bytes();
        cache_.hold(std::span(sheet->second).size_bytes());
    }
    BillboardSlot& slot = sheet->second[key.frame];
    if (cache_.pin(slot)) { return slot; }
    const SpriteStyle style{.pixels_per_texel = scale_at(key.level), .tint = key.tint};
    const int radius = std::max(round_to_int(marker_radius * style.pixels_per_texel), 1);
    const ScreenRect extent = key.image ? key.image->extent_of(key.frame, style) : ScreenRect{}.grown(radius + 4);
    const DrawItem look{.color = key.color, .factor = key.factor, .mode = key.mode};
    if (const std::optional<Sprite> other =
            key.image ? key.image->stand_in(key.frame, false, style, cache_) : std::nullopt) {
        slot.content = billboard_image_of(*other, look);
        cache_.lend(slot);
        return slot;
    }
    cache_.order(slot, extent.grown(1).size().area() * sizeof(Pixel), [&slot, key, style, radius, look] {
        slot.content = billboard_image_of(
            key.image ? key.image->sprite(key.frame, false, style) : draw_marker({radius, radius}), look);
        return slot.content.bytes();
    });
    return slot;
}

} // namespace craterline

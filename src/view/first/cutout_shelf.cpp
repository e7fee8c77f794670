#include "view/first/cutout_shelf.hpp"

#include "base/hash.hpp"

namespace craterline {

std::size_t CutoutShelf::Hash::operator()(const Key& key) const {
    return std::hash<const ArtImage*>()(key.image) ^
           scramble(static_cast<std::uint32_t>(key.frame * 32 + key.level) + key.color * 65599 + key.tint);
}

const CutoutSlot& CutoutShelf::require(const Key& key) {
    CutoutSlot& slot = slots_[key];
    if (cache_.pin(slot)) { return slot; }
    const SpriteStyle style{.pixels_per_texel = scale_at(key.level), .tint = key.tint};
    const int radius = std::max(round_to_int(marker_radius * style.pixels_per_texel), 1);
    const ScreenRect extent = key.image ? key.image->extent_of(key.frame, style) : ScreenRect{}.grown(radius + 4);
    cache_.order(slot, extent.grown(1).size().area() * sizeof(Pixel), [&slot, key, style, radius] {
        slot.content = cut_out(key.image ? key.image->decode(key.frame, style) : draw_marker({radius, radius}),
                               {.color = key.color, .mode = key.mode});
        return slot.content.bytes();
    });
    return slot;
}

} // namespace craterline

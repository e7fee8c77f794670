#include "art/art_image.hpp"

namespace craterline {

ArtImage::ArtImage(File file, Anim anim) : file_(std::move(file)), anim_(std::move(anim)) {
    for (const AnimFrame& frame : anim_.frames) {
        if (frame.atlas.empty()) { continue; }
        const TexelRect from_anchor = frame.in_box.moved({-anim_.box.width / 2, -anim_.box.height / 2});
        reach_ = std::max({reach_, -from_anchor.left, -from_anchor.top, from_anchor.right, from_anchor.bottom});
    }
}

Result<std::unique_ptr<ArtImage>> ArtImage::open(File file) {
    Result<Anim> anim = parse_anim(file);
    if (!anim) { return fail(anim.error()); }
    if (!anim->layer("diffuse")) { return fail(error_at_byte(file.name, 12, "there is no layer named \"diffuse\"")); }
    return std::unique_ptr<ArtImage>(new ArtImage(std::move(file), std::move(*anim)));
}

const SpriteSlot& ArtImage::require(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache) {
    auto sheet = std::ranges::find(sheets_, style, &Sheet::style);
    if (sheet == sheets_.end()) {
        sheet = sheets_.insert(sheet, {style, std::vector<SpriteSlot>(2 * frame_count())});
        cache.hold(sheet->slots.size() * sizeof(SpriteSlot));
    }
    SpriteSlot& slot = sheet->slots[2 * frame + (mirrored ? 1 : 0)];
    if (!cache.pin(slot)) {
        const Size size = sprite_extent(anim_, frame, mirrored, style).size();
        cache.order(slot, sizeof(Sprite) + Sprite::most_bytes(size), [this, &slot, frame, mirrored, style] {
            slot.content = std::make_unique<const Sprite>(decode_sprite(anim_, frame, mirrored, style));
            return sizeof(Sprite) + slot.content->bytes();
        });
    }
    return slot;
}

} // namespace craterline

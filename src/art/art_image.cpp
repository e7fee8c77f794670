#include "art/art_image.hpp"

namespace craterline {

ArtImage::ArtImage(File file, Anim anim)
    : file_(std::move(file)), anim_(std::move(anim)), reach_(reach_of(0, frame_count())) {}

int ArtImage::reach_of(std::size_t first, std::size_t count) const {
    int reach = 0;
    for (const AnimFrame& frame : std::span(anim_.frames).subspan(first, count)) {
        if (frame.atlas.empty()) { continue; }
        const TexelRect from_anchor = frame.in_box.moved({-anim_.box.width / 2, -anim_.box.height / 2});
        reach = std::max({reach, -from_anchor.left, -from_anchor.top, from_anchor.right, from_anchor.bottom});
    }
    return reach;
}

Result<std::unique_ptr<ArtImage>> ArtImage::open(File file) {
    Result<Anim> anim = parse_anim(file);
    if (!anim) { return fail(anim.error()); }
    if (!anim->layer("diffuse")) { return fail(error_at_byte(file.name, 12, "there is no layer named \"diffuse\"")); }
    return std::unique_ptr<ArtImage>(new ArtImage(std::move(file), std::move(*anim)));
}

ArtImage::Request ArtImage::request(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache) {
    auto sheet = std::ranges::find(sheets_, style, &Sheet::style);
    if (sheet == sheets_.end()) {
        sheet = sheets_.insert(sheet, {style, std::vector<SpriteSlot>(2 * frame_count())});
        cache.hold(sheet->slots.size() * sizeof(SpriteSlot));
    }
    SpriteSlot* slot = &sheet->slots[2 * frame + (mirrored ? 1 : 0)];
    __builtin_prefetch(slot);
    return {this, slot, frame, mirrored, style};
}

void ArtImage::Request::pin(ArtCache& cache) const {
    if (cache.pin(*slot)) { return; }
    cache.order(*slot, Sprite::most_bytes(sprite_extent(image->anim_, frame, mirrored, style).size()), [*this] {
        slot->content = decode_sprite(image->anim_, frame, mirrored, style);
        return slot->content.bytes();
    });
}

} // namespace craterline

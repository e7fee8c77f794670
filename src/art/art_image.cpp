#include "art/art_image.hpp"

namespace craterline {

ArtImage::ArtImage(ImageSource source) : source_(std::move(source)), reach_(reach_of(0, frame_count())) {}

int ArtImage::reach_of(std::size_t first, std::size_t count) const {
    int reach = 0;
    for (const AnimFrame& frame : std::span(source_.frames).subspan(first, count)) {
        if (frame.atlas.empty()) { continue; }
        const TexelRect from_anchor = frame.in_box.moved({-source_.box.width / 2, -source_.box.height / 2});
        reach = std::max({reach, -from_anchor.left, -from_anchor.top, from_anchor.right, from_anchor.bottom});
    }
    return reach;
}

Result<std::unique_ptr<ArtImage>> ArtImage::open(const File& file) {
    CRL_TRY(const Anim anim, parse_anim(file));
    CRL_TRY(ImageSource source, source_of(file, anim));
    return std::make_unique<ArtImage>(std::move(source));
}

SpriteSlot* ArtImage::add_style(SpriteStyle style, ArtCache& cache) {
    styled_.push_back({style, std::vector<SpriteSlot>(2 * frame_count())});
    cache.hold(std::span(styled_.back().slots).size_bytes());
    return styled_.back().slots.data();
}

void ArtImage::Request::order(ArtCache& cache) const {
    cache.order(*slot_, Sprite::most_bytes(sprite_extent(image_->source_, frame_, mirrored_, style_).size()), [*this] {
        slot_->content = decode_sprite(image_->source_, frame_, mirrored_, style_);
        return slot_->content.bytes();
    });
}

} // namespace craterline

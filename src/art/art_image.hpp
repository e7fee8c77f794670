#pragma once

#include <memory>

#include "art/art_cache.hpp"
#include "art/sprite_decoder.hpp"

namespace craterline {

struct alignas(cache_line_bytes) SpriteSlot final : Slot<Sprite> {};

// One image, and whatever sprites have been made of its frames.
class ArtImage {
public:
    explicit ArtImage(ImageSource source);
    // From an HD or HD2 .anim file.
    static Result<std::unique_ptr<ArtImage>> open(const File& file);

    std::size_t frame_count() const { return source_.frames.size(); }
    // In HD texels.
    Size frame_size(std::size_t frame) const { return source_.frames[frame].in_box.size(); }
    // How far any frame reaches from the anchor, in HD texels; and any of some frames.
    int reach() const { return reach_; }
    int reach_of(std::size_t first, std::size_t count) const;

    // For those who keep the result themselves; any thread may call them.
    Sprite decode(std::size_t frame, SpriteStyle style) const { return decode_sprite(source_, frame, false, style); }
    ScreenRect extent_of(std::size_t frame, SpriteStyle style) const {
        return sprite_extent(source_, frame, false, style);
    }

    // Making one does not touch its slot, so that many can be on their way from memory before the first is pinned.
    class Request {
    public:
        Request(ArtImage& image, std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache)
            : image_(&image),
              slot_(image.slots_for(style, cache) + 2 * frame + (mirrored ? 1 : 0)),
              frame_(frame),
              mirrored_(mirrored),
              style_(style) {
            __builtin_prefetch(slot_);
        }

        const SpriteSlot* slot() const { return slot_; }
        // The sprite is in the slot once the cache has filled its orders.
        void pin(ArtCache& cache) const {
            if (!cache.pin(*slot_)) { order(cache); }
        }

    private:
        void order(ArtCache& cache) const;

        ArtImage* image_;
        SpriteSlot* slot_;
        std::size_t frame_;
        bool mirrored_;
        SpriteStyle style_;
    };

private:
    struct StyledFrames {
        SpriteStyle style;
        std::vector<SpriteSlot> slots; // each frame, then its mirror image
    };
    SpriteSlot* slots_for(SpriteStyle style, ArtCache& cache) {
        for (StyledFrames& styled : styled_) {
            if (styled.style == style) { return styled.slots.data(); }
        }
        return add_style(style, cache);
    }
    SpriteSlot* add_style(SpriteStyle style, ArtCache& cache);

    ImageSource source_;
    int reach_ = 0;
    std::vector<StyledFrames> styled_;
};

} // namespace craterline

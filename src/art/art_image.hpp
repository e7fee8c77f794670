#pragma once

#include <memory>

#include "art/art_cache.hpp"
#include "art/frame_renderer.hpp"

namespace craterline {

struct alignas(cache_line_bytes) SpriteSlot final : Slot<Sprite> {};

// One image, and whatever sprites have been made of its frames. Images with one identity share them.
class ArtImage {
public:
    // With a renderer, `source` gives only the frames' bounds.
    explicit ArtImage(ImageSource source, std::shared_ptr<const FrameRenderer> renderer = {});
    // From an HD or HD2 .anim file.
    static Result<std::unique_ptr<ArtImage>> open(const File& file);

    std::size_t frame_count() const { return source_.frames.size(); }
    bool is_rendered() const { return renderer_ != nullptr; }
    // In HD texels.
    Size frame_size(std::size_t frame) const { return source_.frames[frame].in_box.size(); }
    // How far any frame reaches from the anchor, in HD texels; and any of some frames.
    int reach() const { return reach_; }
    int reach_of(std::size_t first, std::size_t count) const;

    // For those who keep the result themselves; any thread may call them.
    Sprite sprite(std::size_t frame, bool mirrored, SpriteStyle style) const;
    ScreenRect extent_of(std::size_t frame, SpriteStyle style) const {
        return sprite_extent(source_, frame, false, style);
    }
    // None if `sprite` would be quick, or the cache is one that waits. Otherwise the frame is queued, and this gives a
    // like frame, or a draft, or nothing to draw.
    std::optional<Sprite> stand_in(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache);

    // Making one does not touch its slot, so that many can be on their way from memory before the first is pinned.
    class Request {
    public:
        Request(ArtImage& image, std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache)
            : image_(&image),
              slot_(image.slots_for(style, mirrored, cache) + frame),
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
        std::array<std::vector<SpriteSlot>, 2> slots;       // plain and mirrored, once any is wanted
        std::vector<std::weak_ptr<const Sprite>> stand_ins; // each frame, then each mirrored
    };
    StyledFrames& frames_in(SpriteStyle style) {
        for (StyledFrames& styled : styled_) {
            if (styled.style == style) { return styled; }
        }
        return styled_.emplace_back(StyledFrames{style});
    }
    SpriteSlot* slots_for(SpriteStyle style, bool mirrored, ArtCache& cache) {
        std::vector<SpriteSlot>& slots = frames_in(style).slots[mirrored ? 1 : 0];
        if (slots.empty()) { add_slots(slots, cache); }
        return slots.data();
    }
    void add_slots(std::vector<SpriteSlot>& slots, ArtCache& cache) const;
    Digest key_of(std::size_t frame, bool mirrored, SpriteStyle style) const;

    ImageSource source_;
    std::shared_ptr<const FrameRenderer> renderer_;
    int reach_ = 0;
    std::vector<StyledFrames> styled_;
};

} // namespace craterline

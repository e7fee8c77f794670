#pragma once

#include <memory>

#include "art/art_cache.hpp"
#include "art/sprite_decoder.hpp"

namespace craterline {

struct alignas(cache_line_bytes) SpriteSlot final : Slot<Sprite> {};

// One .anim file, and whatever sprites have been made of its frames.
class ArtImage {
public:
    static Result<std::unique_ptr<ArtImage>> open(File file);

    std::size_t frame_count() const { return anim_.frames.size(); }
    // How far any frame reaches from the anchor, in HD texels; and any of some frames.
    int reach() const { return reach_; }
    int reach_of(std::size_t first, std::size_t count) const;

    struct Request {
        ArtImage* image;
        SpriteSlot* slot;
        std::size_t frame;
        bool mirrored;
        SpriteStyle style;

        // The sprite is in the slot once the cache has filled its orders.
        void pin(ArtCache& cache) const;
    };
    // Does not touch the slot, so that many can be on their way from memory before the first is pinned.
    Request request(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache);

private:
    struct Sheet {
        SpriteStyle style;
        std::vector<SpriteSlot> slots; // each frame, then its mirror image
    };
    ArtImage(File file, Anim anim);

    File file_;
    Anim anim_;
    int reach_ = 0;
    std::vector<Sheet> sheets_;
};

} // namespace craterline

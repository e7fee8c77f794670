#pragma once

#include <memory>

#include "art/art_cache.hpp"
#include "art/sprite_decoder.hpp"

namespace craterline {

using SpriteSlot = Slot<std::unique_ptr<const Sprite>>;

// One .anim file, and whatever sprites have been made of its frames.
class ArtImage {
public:
    static Result<std::unique_ptr<ArtImage>> open(File file);

    std::size_t frame_count() const { return anim_.frames.size(); }
    // How far any frame reaches from the anchor, in HD texels.
    int reach() const { return reach_; }

    // Pins the sprite, which is in the slot once the cache has filled its orders.
    const SpriteSlot& require(std::size_t frame, bool mirrored, SpriteStyle style, ArtCache& cache);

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

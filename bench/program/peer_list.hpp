#pragma once

#include <deque>
#include <map>

#include "view/renderer.hpp"

namespace craterline::bench {

enum class PeerOperation : std::uint8_t { copy, blend, add, darken };

// Ready to blit: scaled, tinted and trimmed. For `darken` it is black, so only its alpha matters.
struct PeerImage {
    PeerOperation operation = PeerOperation::blend;
    Image pixels;
    bool even = false; // every pixel is the same
};

struct PeerBlit {
    std::size_t image = 0;
    ScreenPoint at;
};

// Craterline's draw lists as plain blits: the best case for a general library, with all else done beforehand.
class PeerLists {
public:
    void add_frame(const DrawList& list, std::span<const SpriteLayer::Origin> origins, Size view);

    const std::deque<PeerImage>& images() const { return images_; }
    const std::vector<PeerBlit>& frame(int index) const { return frames_[index]; }
    // The mean over the frames of the sprite pixels in view that are not transparent.
    std::size_t sprite_pixels() const { return sprite_pixels_ / frames_.size(); }

private:
    template <class Make>
    std::size_t image_for(const void* source, std::uint32_t variant, Make make);
    void add_ground_and_fog(const DrawList& list, std::vector<PeerBlit>& ground, std::vector<PeerBlit>& fog);

    std::deque<PeerImage> images_;
    std::map<std::pair<const void*, std::uint32_t>, std::size_t> known_;
    std::vector<std::vector<PeerBlit>> frames_;
    std::size_t sprite_pixels_ = 0;
};

} // namespace craterline::bench

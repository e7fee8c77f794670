#pragma once

#include "art/sprite_decoder.hpp"
#include "draw/mesh/mesh_sprite.hpp"

namespace craterline {

// Draws the frames of an image that has none stored. That takes milliseconds, so they are kept on disk. Any thread may
// call it.
class FrameRenderer {
public:
    FrameRenderer() = default;
    FrameRenderer(const FrameRenderer&) = delete;
    FrameRenderer& operator=(const FrameRenderer&) = delete;
    virtual ~FrameRenderer() = default;

    virtual Sprite render(std::size_t frame, bool mirrored, SpriteStyle style, models::Quality quality) const = 0;
    // How badly one frame would stand in for another. Under 1 it would hardly be noticed.
    virtual float difference(std::size_t one, std::size_t other) const = 0;
};

} // namespace craterline

#pragma once

#include "art/image_source.hpp"
#include "draw/sprites/sprite.hpp"

namespace craterline {

// How the frames of an image become sprites.
struct SpriteStyle {
    float pixels_per_texel = 1; // screen pixels per HD texel
    bool shadow = false;        // black at half the frame's alpha
    Pixel tint = 0;             // repaints all but the player's colour; 0 for none

    friend bool operator==(SpriteStyle, SpriteStyle) = default;
};

// The sprite's anchor is the centre of the image's box. Frames are resampled on a grid through that point, so that
// they do not jitter against one another at any zoom. Glow is merged in, as colour above alpha.
Sprite decode_sprite(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style);

// The pixels that the frame may cover, from the anchor.
ScreenRect sprite_extent(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style);

} // namespace craterline

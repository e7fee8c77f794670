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

// Straight pixels of one size; the last two may be empty.
struct FramePlanes {
    Image diffuse, teamcolor, emissive;
};
// In screen pixels: where the planes' corner is from the anchor, and the size of each of their texels.
struct FramePlacing {
    double left = 0, top = 0, texel = 1;
};
Sprite sprite_of(FramePlanes frame, FramePlacing placing, bool mirrored, SpriteStyle style);

// The sprite's anchor is the centre of the image's box. Frames are resampled on a grid through that point, so that
// they do not jitter against one another at any zoom. Glow is merged in, as colour above alpha.
Sprite decode_sprite(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style);

// The pixels that the frame may cover, from the anchor.
ScreenRect sprite_extent(const ImageSource& image, std::size_t frame, bool mirrored, SpriteStyle style);

} // namespace craterline

#pragma once

#include <span>

#include "base/aligned_buffer.hpp"
#include "base/image.hpp"
#include "draw/chunks.hpp"

namespace craterline {

// A picture ready to draw: flat, row-indexed lists of zero-padded chunks, with the empty ones left out.
class Sprite {
public:
    enum class List : std::uint8_t {
        solid,   // opaque throughout, so copied
        blended, // pixels
        tinted,  // pixels and a player-colour mask
        shade,   // alpha alone
    };

    Sprite() = default;
    // `corner` is where the image's top-left pixel lies from the sprite's anchor. `mask` is empty, or has the share of
    // player colour of each pixel, row by row.
    static Sprite from_colors(ConstImageView image, std::span<const std::uint8_t> mask, ScreenPoint corner);
    // Darkens by the image's alpha.
    static Sprite from_shade(ConstImageView image, ScreenPoint corner);
    // The most that a sprite made from an image of that size can hold.
    static std::size_t most_bytes(Size size);

    // From the anchor, trimmed to what is drawn.
    ScreenRect bounds() const { return bounds_; }
    // Columns that the chunks cover, padding included.
    int padded_width() const { return padded_width_; }
    std::size_t bytes() const { return bytes_; }
    bool has(List list) const { return part(list).count != 0; }

    // The chunks of rows `top` up to `bottom`, counted from the top of `bounds()`.
    ChunkRun rows(List list, int top, int bottom) const {
        const Part& chunks = part(list);
        const std::size_t first = top == 0 ? 0 : chunks.row_starts[top];
        const std::size_t last = bottom == bounds_.height() ? chunks.count : chunks.row_starts[bottom];
        return {chunks.places + first, chunks.pixels ? chunks.pixels + first * chunk_width : nullptr,
                chunks.bytes ? chunks.bytes + first * chunk_width : nullptr, last - first};
    }
    const std::byte* storage() const { return storage_.data(); }

    struct Texel {
        Pixel pixel = 0;
        std::uint8_t mask = 0;
    };
    // At a point from the top-left of `bounds()`; transparent outside. A shade is black.
    Texel texel_at(ScreenPoint point) const;

private:
    struct Part {
        const std::uint32_t* row_starts = nullptr;
        const ChunkPlace* places = nullptr;
        const Pixel* pixels = nullptr;
        const std::uint8_t* bytes = nullptr;
        std::size_t count = 0;
    };
    class Cutter;

    const Part& part(List list) const { return parts_[static_cast<std::size_t>(list)]; }

    ScreenRect bounds_;
    int padded_width_ = 0;
    std::size_t bytes_ = 0;
    AlignedBuffer<std::byte> storage_;
    std::array<Part, 4> parts_{};
};

inline constexpr std::array sprite_lists{Sprite::List::solid, Sprite::List::blended, Sprite::List::tinted,
                                         Sprite::List::shade};

} // namespace craterline

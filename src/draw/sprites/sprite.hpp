#pragma once

#include <span>

#include "base/aligned_buffer.hpp"
#include "base/bytes.hpp"
#include "base/image.hpp"
#include "draw/serial.hpp"
#include "draw/sprites/chunks.hpp"

namespace craterline {

// A picture ready to draw: flat, row-indexed lists of zero-padded chunks, with the empty ones left out.
class Sprite {
public:
    enum class List : std::uint8_t {
        solid,   // opaque throughout, so copied
        blended, // pixels
        tinted,  // pixels and a player-colour mask
        shade,   // depth alone
    };

    Sprite() = default;
    // `corner` is where the image's top-left pixel lies from the sprite's anchor. `mask` is empty, or has the share of
    // player colour of each pixel, row by row.
    static Sprite from_colors(ConstImageView image, std::span<const std::uint8_t> mask, ScreenPoint corner);
    // Darkens by half the image's alpha.
    static Sprite from_shade(ConstImageView image, ScreenPoint corner);
    // The same pixels, which keep `whole` alive.
    static Sprite sharing(const std::shared_ptr<const Sprite>& whole);
    // For the disk cache, which vouches for what it gives back.
    ByteBuffer to_bytes() const;
    static Sprite from_bytes(Bytes bytes);
    // The most that a sprite made from an image of that size can hold.
    static std::size_t most_bytes(Size size);

    // From the anchor, trimmed to what is drawn.
    ScreenRect bounds() const { return bounds_; }
    // Columns that the chunks cover, padding included.
    int padded_width() const { return padded_width_; }
    std::size_t bytes() const {
        return bounds_.empty()
                   ? 0
                   : bytes_before_pixels() + (is_shade_ ? 0 : std::size_t{ends_.back()} * chunk_width * sizeof(Pixel));
    }
    bool has(List list) const { return is_shade_ == (list == List::shade) && end_of(list) != start_of(list); }

    // The chunks of rows `top` up to `bottom`, counted from the top of `bounds()`.
    ChunkRun rows(List list, int top, int bottom) const {
        const Layout parts = layout();
        const std::uint32_t* row_starts = parts.row_starts + place_of(list) * bounds_.height();
        const std::size_t first = top == 0 ? start_of(list) : row_starts[top];
        const std::size_t last = bottom == bounds_.height() ? end_of(list) : row_starts[bottom];
        return {parts.places + first, is_shade_ ? nullptr : parts.pixels + first * chunk_width,
                has_bytes(list) ? parts.bytes + first * chunk_width : nullptr, last - first};
    }
    const std::byte* storage() const { return storage_.get(); }
    // An empty sprite has none.
    Serial serial() const { return *reinterpret_cast<const Serial*>(storage_.get()); }

    struct Texel {
        Pixel pixel = 0;
        std::uint8_t mask = 0;
    };
    // At a point from the top-left of `bounds()`; transparent outside. A shade is black.
    Texel texel_at(ScreenPoint point) const;

private:
    // Of the storage, after the serial. Chunks lie list by list, the one with bytes first.
    struct Layout {
        std::uint32_t* row_starts; // for each list
        ChunkPlace* places;
        std::uint8_t* bytes;
        Pixel* pixels;
    };
    class Cutter;
    void allocate();

    static constexpr bool has_bytes(List list) { return list == List::tinted || list == List::shade; }
    static constexpr int place_of(List list) { return has_bytes(list) ? 0 : static_cast<int>(list) + 1; }
    std::uint32_t start_of(List list) const { return place_of(list) == 0 ? 0 : ends_[place_of(list) - 1]; }
    std::uint32_t end_of(List list) const { return ends_[place_of(list)]; }
    std::size_t row_start_count() const { return (is_shade_ ? 1 : ends_.size()) * bounds_.height(); }
    std::size_t bytes_before_pixels() const {
        const std::size_t bytes = sizeof(Serial) + row_start_count() * sizeof(std::uint32_t) +
                                  ends_.back() * sizeof(ChunkPlace) + ends_.front() * chunk_width;
        return (bytes + cache_line_bytes - 1) / cache_line_bytes * cache_line_bytes;
    }
    Layout layout() const {
        auto* row_starts = reinterpret_cast<std::uint32_t*>(storage_.get() + sizeof(Serial));
        auto* places = reinterpret_cast<ChunkPlace*>(row_starts + row_start_count());
        return {row_starts, places, reinterpret_cast<std::uint8_t*>(places + ends_.back()),
                reinterpret_cast<Pixel*>(storage_.get() + bytes_before_pixels())};
    }

    // Small, so that it shares one cache line with its slot in the art cache.
    ScreenRect bounds_;
    std::shared_ptr<std::byte> storage_;
    std::array<std::uint32_t, 3> ends_{};
    std::uint16_t padded_width_ = 0;
    bool is_shade_ = false;
};

inline constexpr std::array sprite_lists{Sprite::List::solid, Sprite::List::blended, Sprite::List::tinted,
                                         Sprite::List::shade};

} // namespace craterline

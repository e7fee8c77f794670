#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/pixel.hpp"

namespace craterline {

// Sprites are cut into horizontal runs of this many pixels: one AVX2 vector. At zoom 1 a unit is only 20 to 50
// pixels wide, so longer chunks would be mostly padding.
constexpr int chunk_width = 8;

// Of a chunk's first pixel, from the sprite's top-left corner.
struct ChunkPlace {
    std::uint16_t x, y;
};

// Chunks that are drawn alike. Each has `chunk_width` pixels, bytes, or both.
struct ChunkRun {
    const ChunkPlace* places = nullptr;
    const Pixel* pixels = nullptr;
    const std::uint8_t* bytes = nullptr; // a player-colour mask, or a shadow's depth
    std::size_t count = 0;
};

struct ChunkTarget {
    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;
    std::ptrdiff_t corner = 0; // the index in `pixels` of the sprite's top-left corner, which may lie outside
    bool clipped = false;      // whether any chunk may cross `left` or `right`
    int left = 0, right = 0;   // the sprite's columns that may be touched
    // What is drawn next. Sprites are small and scattered, so the processor's own prefetcher is too late for them,
    // and fetching one in a burst stalls; the vector kernels fetch a little of it with each chunk.
    const std::byte* upcoming = nullptr;
    std::size_t upcoming_bytes = 0;

    Pixel* at(ChunkPlace place) const { return pixels + (corner + place.y * stride + place.x); }
};

// Calls `draw(pixels under the chunk, index of the chunk's first pixel in the run)` for each chunk. One that crosses
// the target's edge is drawn on a copy, so that targets need no guard columns and may be anyone's memory.
template <class Draw>
[[gnu::always_inline]] inline void for_each_chunk(const ChunkRun run, const ChunkTarget target, Draw draw,
                                                  std::size_t from = 0) {
    if (!target.clipped) {
        for (std::size_t i = from; i < run.count; ++i) { draw(target.at(run.places[i]), i * chunk_width); }
        return;
    }
    for (std::size_t i = from; i < run.count; ++i) {
        const int x = run.places[i].x;
        const std::ptrdiff_t start = target.corner + run.places[i].y * target.stride + x;
        const int first = std::max(target.left - x, 0);
        const int last = std::min(target.right - x, chunk_width);
        if (last - first == chunk_width) {
            draw(target.pixels + start, i * chunk_width);
        } else if (first < last) {
            std::array<Pixel, chunk_width> copy{};
            std::copy_n(target.pixels + (start + first), last - first, copy.data() + first);
            draw(copy.data(), i * chunk_width);
            std::copy_n(copy.data() + first, last - first, target.pixels + (start + first));
        }
    }
}

} // namespace craterline

#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "draw/canvas.hpp"
#include "draw/sprites/chunks.hpp"
#include "draw/sprites/pixel_rules.hpp"

namespace craterline {

constexpr int line_pixels = 16; // in a cache line

enum class Fogging : std::uint8_t { none, half, varied };

// The light along the top and the bottom of a row of fog cells, with a value for each column of pixels.
struct LightRows {
    const std::uint8_t* top = nullptr;
    const std::uint8_t* bottom = nullptr;
    const Fogging* lines = nullptr;        // of the `line_pixels` columns that start at each; null for no fog
    const std::uint8_t* weights = nullptr; // how far down the cell each row of pixels lies, of 256

    unsigned at(int x, int y) const { return lines ? between(top[x], bottom[x], weights[y]) : 255; }
};

// The inner loops, for one instruction set. Every set gives the same pixels.
struct Kernels {
    std::string_view name;

    void (*copy_chunks)(const ChunkRun&, const ChunkTarget&);
    void (*blend_chunks)(const ChunkRun&, const ChunkTarget&);
    void (*blend_tinted_chunks)(const ChunkRun&, const ChunkTarget&, Pixel player);
    void (*add_chunks)(const ChunkRun&, const ChunkTarget&);
    void (*shade_chunks)(const ChunkRun&, const ChunkTarget&);

    // These change whole chunks in place, before the rarer modes draw them.
    void (*tint_pixels)(std::span<Pixel>, const std::uint8_t* mask, Pixel player);
    void (*multiply_pixels)(std::span<Pixel>, Pixel factor);
    void (*hallucinate_pixels)(std::span<Pixel>);
    void (*fill_shape_pixels)(std::span<Pixel>, const Pixel* filling, unsigned amount);

    // Meanwhile it fetches the same part of another tile, `next`.
    void (*copy_area)(ConstImageView from, ImageView to, const Pixel* next);
    // Copies through the fog into any format, or dims in place. Streamed pixels, which the canvas must hold, pass the
    // caches by, and the wait for memory then hides the arithmetic.
    void (*light_area)(ConstImageView from, const Canvas& to, const LightRows&, bool streamed);
};

// One pixel at a time, by pixel_rules.hpp.
const Kernels& plain_kernels();
const Kernels& fastest_kernels();
// Every set that this processor can run, the plain one first. Not to be called while another thread draws.
std::vector<const Kernels*> supported_kernels();

} // namespace craterline

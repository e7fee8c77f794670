#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/image.hpp"
#include "draw/chunks.hpp"

namespace craterline {

// Light that changes evenly across a fog cell, or the part of one that is being drawn.
struct LightRamp {
    unsigned top_left = 0, top_right = 0, bottom_left = 0, bottom_right = 0;
    // How far across and down the cell each column and row lies, of 256, in both halves of the word.
    const std::uint32_t* columns = nullptr;
    const std::uint32_t* rows = nullptr;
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

    void (*copy_area)(ConstImageView from, ImageView to);
    void (*dim_area)(ImageView, unsigned light);
    void (*dim_area_by_ramp)(ImageView, const LightRamp&);
};

// One pixel at a time, by pixel_rules.hpp.
const Kernels& plain_kernels();
const Kernels& fastest_kernels();
// Every set that this processor can run, the plain one first. Not to be called while another thread draws.
std::vector<const Kernels*> supported_kernels();

} // namespace craterline

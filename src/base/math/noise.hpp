#pragma once

#include <cstdint>

#include "base/math/vectors.hpp"

// Noise in two dimensions, from arithmetic and square roots alone, so that every machine gives the same bits.
namespace craterline {

// Perlin's gradient noise, mostly within 1 of 0. It has a wave to each unit of `at`, and repeats after `period`.
float gradient_noise(vec2 at, Size period, std::uint32_t seed);

// The rest is for textures: `at` is in texels, and the pattern repeats after this many.
constexpr int noise_period = 512;

// With that many waves across and down.
float tiling_noise(vec2 at, int across, int down, std::uint32_t seed);
// Octaves of it, each twice as fine.
float fractal_noise(vec2 at, int waves, int octaves, std::uint32_t seed);
// `at`, pushed about by up to `reach` texels.
vec2 domain_warped(vec2 at, int waves, float reach, std::uint32_t seed);

// The cell of a jittered grid's Voronoi diagram that a point lies in.
struct VoronoiCell {
    float edge = 0; // texels to its border
    vec2 from_centre{};
    std::uint32_t id = 0;

    // From 0 to 1, and the same all over the cell.
    float trait(std::uint32_t which) const;
};
VoronoiCell voronoi_cell_at(vec2 at, int across, int down, std::uint32_t seed);

} // namespace craterline

#include "base/math/noise.hpp"

#include <array>

#include "base/math/hash.hpp"

namespace craterline {

[[gnu::flatten]] float gradient_noise(vec2 at, Size period, std::uint32_t seed) {
    const int left = floor_to_int(at.x);
    const int top = floor_to_int(at.y);
    const vec2 inside = at - vec2(left, top);
    const auto and_next = [](int first, int count) { return std::array{first, first + 1 == count ? 0 : first + 1}; };
    const std::array columns = and_next(floor_mod(left, period.width), period.width);
    const std::array rows = and_next(floor_mod(top, period.height), period.height);
    const auto corner = [&](int dx, int dy) {
        const std::uint32_t bits = hash_position(columns[dx], rows[dy], seed);
        const vec2 slope = vec2(bits & 255, bits >> 8 & 255) - 127.5F;
        return dot(slope, inside - vec2(dx, dy));
    };
    const auto fade = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    const float across = fade(inside.x);
    return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), fade(inside.y)) / 64;
}

float tiling_noise(vec2 at, int across, int down, std::uint32_t seed) {
    // The shift keeps the zeros of different octaves from lining up.
    const float shift = unit_fraction(scramble(seed));
    return gradient_noise({at.x * across / noise_period + shift, at.y * down / noise_period - shift}, {across, down},
                          seed);
}

float fractal_noise(vec2 at, int waves, int octaves, std::uint32_t seed) {
    constexpr float first_strength = 0.75F;
    constexpr float persistence = 0.6F;
    float sum = 0;
    float strength = first_strength;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * tiling_noise(at, waves << octave, waves << octave, seed * 16 + octave);
        strength *= persistence;
    }
    return sum;
}

vec2 domain_warped(vec2 at, int waves, float reach, std::uint32_t seed) {
    return at + vec2{fractal_noise(at, waves, 3, seed + 700), fractal_noise(at, waves, 3, seed + 900)} * reach;
}

float VoronoiCell::trait(std::uint32_t which) const { return unit_fraction(scramble(id + which)); }

// Each square of the grid has one centre, so the nearest is among the nine around. The border is the nearest of the
// bisectors between that and the others.
VoronoiCell voronoi_cell_at(vec2 at, int across, int down, std::uint32_t seed) {
    const vec2 scaled{at.x * across / noise_period, at.y * down / noise_period};
    std::array<vec2, 9> to_centre;
    std::array<std::uint32_t, 9> ids{};
    std::size_t nearest = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const int x = floor_to_int(scaled.x) + static_cast<int>(i % 3) - 1;
        const int y = floor_to_int(scaled.y) + static_cast<int>(i / 3) - 1;
        ids[i] = hash_position(floor_mod(x, across), floor_mod(y, down), seed);
        to_centre[i] = vec2{x + 0.1F + (ids[i] & 255) / 320.0F, y + 0.1F + (ids[i] >> 8 & 255) / 320.0F} - scaled;
        if (dot(to_centre[i], to_centre[i]) < dot(to_centre[nearest], to_centre[nearest])) { nearest = i; }
    }
    float edge = 1;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i == nearest) { continue; }
        edge = std::min(edge, dot((to_centre[i] + to_centre[nearest]) * 0.5F, unit(to_centre[i] - to_centre[nearest])));
    }
    const float texels = static_cast<float>(noise_period) / std::max(across, down);
    return {edge * texels, to_centre[nearest] * -texels, ids[nearest]};
}

} // namespace craterline

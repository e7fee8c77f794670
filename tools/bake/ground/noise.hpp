#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/math/hash.hpp"

// Patterns built from arithmetic and square roots alone, so that every machine bakes the same bytes.
namespace craterline::ground {

constexpr int material_side = 512; // texels after which every pattern repeats

struct Vec2 {
    float x = 0, y = 0;

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float by) { return {a.x * by, a.y * by}; }
};
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(Vec2 v) { return std::sqrt(dot(v, v)); }
inline Vec2 unit(Vec2 v) { return v * (1 / std::max(length(v), 1e-6F)); }

constexpr float saturate(float value) { return std::clamp(value, 0.0F, 1.0F); }
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }
// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
constexpr float ease(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}
float fraction(float value);
// How far `value` is from the nearest multiple of `period`.
inline float off_multiple(float value, float period) {
    return period * (0.5F - std::abs(fraction(value / period) - 0.5F));
}

class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(scramble(seed)) {}

    float between(float least, float most) { return mix(least, most, unit_fraction(scramble(++state_))); }
    bool chance(float share) { return between(0, 1) < share; }
    Vec2 place() { return {between(0, material_side), between(0, material_side)}; }
    Vec2 in_disc();
    Vec2 direction() { return unit(in_disc()); }

private:
    std::uint32_t state_;
};

// Gradient noise, mostly within 1 of 0, with that many waves across and down a material.
float noise(Vec2 at, int across, int down, std::uint32_t seed);
float fractal(Vec2 at, int waves, int octaves, std::uint32_t seed);
// `at`, pushed about by up to `reach` texels.
Vec2 warped(Vec2 at, int waves, float reach, std::uint32_t seed);
// Noise of `period` waves over a tile, with `at` from 0 to 1. Tiles of different `variant` agree along their borders.
float tile_noise(Vec2 at, int period, std::uint32_t seed, std::uint32_t variant);

// The cell of a jittered mosaic that a point lies in.
struct Shard {
    float edge = 0; // texels to its border
    Vec2 from_centre;
    std::uint32_t id = 0;

    float trait(std::uint32_t which) const { return unit_fraction(scramble(id + which)); }
};
Shard shard_at(Vec2 at, int across, int down, std::uint32_t seed);

} // namespace craterline::ground

#include "noise.hpp"

#include <array>

#include "base/coordinates.hpp"

namespace craterline::ground {
namespace {

int wrap(int value, int period) { return value - floor_div(value, period) * period; }

// `hash_of` gives the bits of a lattice point.
template <class Hash>
float gradient_noise(Vec2 at, Hash hash_of) {
    const int left = floor_to_int(at.x);
    const int top = floor_to_int(at.y);
    const Vec2 inside = at - Vec2{static_cast<float>(left), static_cast<float>(top)};
    const auto corner = [&](int dx, int dy) {
        const std::uint32_t bits = hash_of(left + dx, top + dy);
        const Vec2 slope{static_cast<float>(bits & 255) - 127.5F, static_cast<float>(bits >> 8 & 255) - 127.5F};
        return dot(slope, inside - Vec2{static_cast<float>(dx), static_cast<float>(dy)});
    };
    const auto fade = [](float t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    const float across = fade(inside.x);
    return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), fade(inside.y)) / 64;
}

} // namespace

float fraction(float value) { return value - static_cast<float>(floor_to_int(value)); }

Vec2 Dice::in_disc() {
    for (;;) {
        const Vec2 point{between(-1, 1), between(-1, 1)};
        if (dot(point, point) <= 1) { return point; }
    }
}

float noise(Vec2 at, int across, int down, std::uint32_t seed) {
    // The shift keeps the zeros of different octaves from lining up.
    const float shift = unit_fraction(scramble(seed));
    return gradient_noise({at.x * across / material_side + shift, at.y * down / material_side - shift},
                          [&](int x, int y) { return hash_position(wrap(x, across), wrap(y, down), seed); });
}

float fractal(Vec2 at, int waves, int octaves, std::uint32_t seed) {
    float sum = 0;
    float strength = 0.75F;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += strength * noise(at, waves << octave, waves << octave, seed * 16 + octave);
        strength *= 0.6F;
    }
    return sum;
}

Vec2 warped(Vec2 at, int waves, float reach, std::uint32_t seed) {
    return at + Vec2{fractal(at, waves, 3, seed + 700), fractal(at, waves, 3, seed + 900)} * reach;
}

float tile_noise(Vec2 at, int period, std::uint32_t seed, std::uint32_t variant) {
    const Vec2 texels = at * material_side;
    const float own = ease(0, 0.16F, std::min(at.x, 1 - at.x)) * ease(0, 0.16F, std::min(at.y, 1 - at.y));
    const float blended =
        mix(noise(texels, period, period, seed), noise(texels, period, period, seed + 1000 * (variant + 1)), own);
    return blended / length({own, 1 - own}); // a plain mean would be flatter than either
}

Shard shard_at(Vec2 at, int across, int down, std::uint32_t seed) {
    const Vec2 scaled{at.x * across / material_side, at.y * down / material_side};
    std::array<Vec2, 9> to_centre;
    std::array<std::uint32_t, 9> ids{};
    std::size_t nearest = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const int x = floor_to_int(scaled.x) + static_cast<int>(i % 3) - 1;
        const int y = floor_to_int(scaled.y) + static_cast<int>(i / 3) - 1;
        ids[i] = hash_position(wrap(x, across), wrap(y, down), seed);
        to_centre[i] = Vec2{x + 0.1F + (ids[i] & 255) / 320.0F, y + 0.1F + (ids[i] >> 8 & 255) / 320.0F} - scaled;
        if (dot(to_centre[i], to_centre[i]) < dot(to_centre[nearest], to_centre[nearest])) { nearest = i; }
    }
    float edge = 1;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i == nearest) { continue; }
        edge = std::min(edge, dot((to_centre[i] + to_centre[nearest]) * 0.5F, unit(to_centre[i] - to_centre[nearest])));
    }
    const float texels = static_cast<float>(material_side) / std::max(across, down);
    return {edge * texels, to_centre[nearest] * -texels, ids[nearest]};
}

} // namespace craterline::ground

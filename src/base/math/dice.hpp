#pragma once

#include "base/math/hash.hpp"
#include "base/math/vectors.hpp"

// Cosmetic randomness. The simulation has dice of its own, in its saved state.
namespace craterline {

// The same numbers for the same seed.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(scramble(seed)) {}

    std::uint32_t bits() { return scramble(++state_); }
    // From 0 up to 1.
    float roll() { return unit_fraction(bits()); }
    vec3 roll3() { return vec3{roll(), roll(), roll()}; }
    float between(float least, float most) { return mix(least, most, roll()); }
    bool chance(float share) { return roll() < share; }

    vec2 in_square(float side) { return {between(0, side), between(0, side)}; }
    vec2 in_disc() {
        for (;;) {
            const vec2 point{between(-1, 1), between(-1, 1)};
            if (dot(point, point) <= 1) { return point; }
        }
    }
    vec2 direction() { return unit(in_disc()); }

private:
    std::uint32_t state_;
};

// From 0 to 1; `draw` tells apart several numbers of one seed.
inline float chance(std::uint32_t seed, int draw) { return unit_fraction(hash_position(draw, 17, seed)); }
// From -1 to 1 on each axis.
inline vec3 scatter(std::uint32_t seed, int draw) {
    return vec3(chance(seed, draw + 100), chance(seed, draw + 200), chance(seed, draw + 300)) * 2.0F - 1.0F;
}

} // namespace craterline

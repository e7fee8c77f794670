#pragma once

#include <vector>

#include "bake/effects/maths.hpp"
#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"

// An effect as its source file gives it; docs/effects.md explains each key. Lengths are map pixels, times ticks.
namespace craterline::effects {

struct Range {
    float least = 0, most = 0;

    float at(float part) const { return mix(least, most, part); }
};

// Values spaced evenly from 0 to 1, joined by straight lines.
template <class Value>
struct Curve {
    std::vector<Value> points;

    Value at(float part) const {
        const float place = saturate(part) * static_cast<float>(points.size() - 1);
        const auto before = static_cast<std::size_t>(place);
        return mix(points[before], points[std::min(before + 1, points.size() - 1)], place - static_cast<float>(before));
    }
};

enum class Shape : std::uint8_t { puff, spark, chunk, glow, ring, drop, beam, web };

struct Emitter {
    Shape shape = Shape::puff;
    int count = 1;
    Range start, life;
    bool steady = false; // its births are evenly spaced over `start`

    vec3 at{}, scatter{}; // right, forward, up
    Range azimuth, elevation, distance;
    float ease = 1, rise = 0, gravity = 0;

    Range size;
    Curve<float> growth, opacity;
    Curve<float> heat; // may be empty
    vec3 color{};      // as displayed
    float streak = 0, taper = 0, width = 0, fade = 0, turbulence = 0;
    bool flat = false;

    std::vector<Emitter> trails; // each of this emitter's particles leaves these along its path
};

struct ParticleSystem {
    Size footprint;
    int steps = 1;
    float ticks_per_step = 1;
    int directions = 1;
    std::uint32_t seed = 0;
    bool loops = false;
    bool flies = false; // has no ground under it, and lies in the plane of the screen

    float detail = 4; // rays through the puffs for each map pixel
    float billow = 1;
    float bloom = 0;
    float shadow = 0;
    Curve<vec3> flame; // by heat; empty for a black body
    std::vector<Emitter> emitters;

    float duration() const { return static_cast<float>(steps) * ticks_per_step; }
    // In radians, clockwise from north.
    float heading(int direction) const;
};

Result<ParticleSystem> parse_effect(const File& file);

} // namespace craterline::effects

#pragma once

#include <vector>

#include "bake/effects/maths.hpp"
#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"

// An effect as its file in art/effects gives it, under the same names. Lengths are map pixels, times ticks and angles
// degrees. `bake_effect SOURCE FOLDER SHEET.png` draws every frame on one sheet.
namespace craterline::effects {

// A number or `[least, most]`, from which each particle takes one value.
struct Range {
    float least = 0, most = 0;

    float at(float part) const { return mix(least, most, part); }
};

// Values spaced evenly over a particle's life, joined by straight lines.
template <class Value>
struct Curve {
    std::vector<Value> points;

    Value at(float part) const {
        const float place = saturate(part) * static_cast<float>(points.size() - 1);
        const auto before = static_cast<std::size_t>(place);
        return mix(points[before], points[std::min(before + 1, points.size() - 1)], place - static_cast<float>(before));
    }
};

enum class Shape : std::uint8_t {
    puff,  // fire and sunlit smoke; all puffs merge into one volume
    spark, // a streak of light
    chunk, // a tumbling shard
    glow,  // a soft light
    ring,  // a shock wave
    drop,  // a glossy blob or rod
    beam,  // an even line of light; copies that overlap by `fade` add up to an even line
    web,   // a net of lightning
};

// It may reach 500 map pixels from the effect's position; one of puffs, 500 over `detail`.
struct Emitter {
    Shape shape = Shape::puff;
    int count = 1;       // at most 500; in a loop, the births in one round
    Range start, life;   // `start` may be negative; in a loop, a particle lives for up to 16 rounds
    bool steady = false; // its births are evenly spaced over `start`, as they are in a loop that gives none

    vec3 at{}, scatter{};               // the birthplace and its spread: right, forward, up
    Range azimuth, elevation, distance; // of the throw
    float ease = 1;                     // the time in which 63% of the distance is covered
    float rise = 0, gravity = 0;        // upward speed; downward acceleration

    Range size;                   // a radius, or half a width
    Curve<float> growth, opacity; // multiplies the size; density of matter or strength of light, up to 4
    Curve<float> heat;            // dull red at 0.3, orange at 0.5, yellow at 0.75, white past 1; may be empty
    vec3 color{};                 // as displayed, from 0 to 1
    float streak = 0;             // how many ticks of its path show
    float taper = 0;              // 1 brings the tail to a point, and -1 the head
    float width = 0;              // of a ring or a web's cell, as a share of the radius
    float fade = 0;               // the length over which each end of a beam fades
    float turbulence = 0;         // unevenness, up to 1; it jumps at a rebirth
    bool flat = false;            // lies on the ground instead of facing the camera

    std::vector<Emitter> trails; // each of this emitter's particles leaves these along its path
};

struct ParticleSystem {
    Size footprint;
    int steps = 1; // each shows the middle of its time
    float ticks_per_step = 1;
    int directions = 1; // 5, 9 or 17 from north to south, or an even count all round
    std::uint32_t seed = 0;
    bool loops = false; // each particle is born again after `duration`
    bool flies = false; // has no ground under it, and lies in the plane of the screen

    float detail = 4;  // rays through the puffs for each map pixel, from 1 to 4; baking time grows with its cube
    float billow = 1;  // the size of the largest lumps
    float bloom = 0;   // glow around hot puffs
    float shadow = 0;  // the darkness of the puffs'
    Curve<vec3> flame; // colours by heat; empty for a black body
    std::vector<Emitter> emitters;

    float duration() const { return static_cast<float>(steps) * ticks_per_step; }
    // In radians, clockwise from north.
    float heading(int direction) const;
};

Result<ParticleSystem> parse_effect(const File& file);

} // namespace craterline::effects

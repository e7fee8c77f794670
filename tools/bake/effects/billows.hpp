#pragma once

#include <vector>

#include "bake/effects/maths.hpp"

namespace craterline::effects {

// Noise that is like a cauliflower: round lumps upon lumps, with creases between. It repeats every four lumps.
class Billows {
public:
    Billows();

    // `place` counts lumps, along the view's axes. Gives x, from 0 in a crease to 1 on a lump, and y, from about -1
    // where the lump faces away from the sun to 1 where it faces the sun.
    vec2 at(vec3 place) const {
        constexpr float above_zero = 64 * side; // so that truncating rounds down
        const vec3 scaled = place * (float{side} / lumps) + above_zero;
        const ivec3 low(scaled);
        const vec3 part = scaled - vec3(low);
        const auto pair = [&](int y, int z) { return pairs_[index_of(low.x, low.y + y, low.z + z)]; };
        const vec4 both = mix(mix(pair(0, 0), pair(1, 0), part.y), mix(pair(0, 1), pair(1, 1), part.y), part.z);
        return mix(vec2(both.x, both.y), vec2(both.z, both.w), part.x);
    }

private:
    static constexpr int side = 64;
    static constexpr int lumps = 4;
    static constexpr std::size_t index_of(int x, int y, int z) {
        return ((z & (side - 1)) * side + (y & (side - 1))) * side + (x & (side - 1));
    }
    static std::vector<float> lump_field(int across);

    std::vector<vec4> pairs_; // a value and its neighbour to the right
};

} // namespace craterline::effects

#pragma once

#include "base/coordinates.hpp"
#include "base/math/hash.hpp"

namespace craterline {

// Value noise from -100 to 100, with features `side` map pixels across. It counts in integers, since a seed must give
// every machine the same map. `p` is not negative.
constexpr int integer_noise(MapPoint p, int side, std::uint32_t seed) {
    const auto corner = [&](int dx, int dy) {
        return static_cast<int>(hash_position(p.x / side + dx, p.y / side + dy, seed) % 201);
    };
    const auto blend = [side](int from, int to, int pixel) {
        const int t = pixel % side * 256 / side;
        const int eased = t * t * (768 - 2 * t) >> 16;
        return from * (256 - eased) + to * eased;
    };
    return (blend(blend(corner(0, 0), corner(1, 0), p.x), blend(corner(0, 1), corner(1, 1), p.x), p.y) >> 16) - 100;
}

} // namespace craterline

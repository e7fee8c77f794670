#pragma once

#include <algorithm>
#include <limits>
#include <numbers>

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "base/math/hash.hpp"

// Model space counts in map pixels: x to the model's right, y forward, z up.
namespace craterline::models {

using glm::mat3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float pi = std::numbers::pi_v<float>;

inline float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
// From 0 at `from` to 1 at `to`, easing at both ends. Either may be the greater.
inline float ramp(float from, float to, float value) {
    const float t = saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

inline vec3 unit_or(vec3 v, vec3 fallback) {
    const float squared = dot(v, v);
    return squared > 1e-30F ? v / std::sqrt(squared) : fallback;
}

inline vec3 transformed(const mat4& m, vec3 p) { return {m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3]}; }
inline mat4 translation(vec3 by) { return glm::translate(mat4(1), by); }
inline mat4 scaling(vec3 by) { return glm::scale(mat4(1), by); }
// About x, then y, then z.
inline mat4 rotation(vec3 degrees) {
    const vec3 angle = degrees * (pi / 180);
    return glm::rotate(glm::rotate(glm::rotate(mat4(1), angle.z, {0, 0, 1}), angle.y, {0, 1, 0}), angle.x, {1, 0, 0});
}
inline mat4 about(vec3 pivot, const mat4& change) { return translation(pivot) * change * translation(-pivot); }

// From 0 to 1; `draw` tells apart several numbers of one seed.
inline float chance(std::uint32_t seed, int draw) { return unit_fraction(hash_position(draw, 17, seed)); }
// From -1 to 1 on each axis.
inline vec3 scatter(std::uint32_t seed, int draw) {
    return vec3(chance(seed, draw + 100), chance(seed, draw + 200), chance(seed, draw + 300)) * 2.0F - 1.0F;
}

struct Bounds {
    vec3 low{std::numeric_limits<float>::max()};
    vec3 high{std::numeric_limits<float>::lowest()};

    void add(vec3 p) {
        low = min(low, p);
        high = max(high, p);
    }
    void add(const Bounds& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    bool empty() const { return low.x > high.x; }
    vec3 centre() const { return (low + high) * 0.5F; }
    vec3 size() const { return high - low; }
    // 0 inside.
    float distance_to(vec3 p) const { return length(p - clamp(p, low, high)); }
};

} // namespace craterline::models

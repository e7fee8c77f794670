#pragma once

#include <limits>

#include <glm/ext/matrix_transform.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "base/math/vectors.hpp"

namespace craterline {

using glm::mat3;
using glm::mat4;

inline vec3 transformed(const mat4& m, vec3 p) { return {m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3]}; }
inline mat4 translation(vec3 by) { return glm::translate(mat4(1), by); }
inline mat4 scaling(vec3 by) { return glm::scale(mat4(1), by); }
// About x, then y, then z.
inline mat4 rotation(vec3 degrees) {
    const vec3 angle = degrees * (pi / 180);
    return glm::rotate(glm::rotate(glm::rotate(mat4(1), angle.z, {0, 0, 1}), angle.y, {0, 1, 0}), angle.x, {1, 0, 0});
}
inline mat4 about(vec3 pivot, const mat4& change) { return translation(pivot) * change * translation(-pivot); }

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
    // Holds the box once that has been transformed.
    Bounds moved(const mat4& by) const {
        if (empty()) { return {}; }
        const vec3 half = mat3(abs(vec3(by[0])), abs(vec3(by[1])), abs(vec3(by[2]))) * size() * 0.5F;
        return {transformed(by, centre()) - half, transformed(by, centre()) + half};
    }
    // 0 inside.
    float distance_to(vec3 p) const { return length(p - clamp(p, low, high)); }
};

} // namespace craterline

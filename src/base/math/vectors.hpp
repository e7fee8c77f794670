#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "base/math/scalar.hpp"

namespace craterline {

using glm::ivec3;
using glm::vec2;
using glm::vec3;
using glm::vec4;

// A vector of no length stays so.
template <class Vector>
Vector unit(Vector v) {
    constexpr float shortest = 1e-6F;
    return v * (1 / std::max(length(v), shortest));
}

// Each is rounded and clamped, and the first is the lowest.
inline std::int32_t signed_bytes(vec4 values) {
    std::uint32_t word = 0;
    for (int i = 0; i < 4; ++i) {
        word |= static_cast<std::uint32_t>(std::clamp(round_to_int(values[i]), -127, 127) & 255) << 8 * i;
    }
    return static_cast<std::int32_t>(word);
}

inline vec3 unit_or(vec3 v, vec3 fallback) {
    const float squared = dot(v, v);
    return squared > 1e-30F ? v / std::sqrt(squared) : fallback;
}

} // namespace craterline

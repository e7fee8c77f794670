#pragma once

#include "bake/effects/maths.hpp"

namespace craterline::effects {

// Whole points from `low` up to but not including `high`.
struct Box3 {
    ivec3 low{}, high{};

    static Box3 around(vec3 centre, float radius) {
        return {ivec3(glm::ceil(centre - radius)), ivec3(glm::floor(centre + radius)) + 1};
    }

    ivec3 size() const { return high - low; }
    bool empty() const { return high.x <= low.x || high.y <= low.y || high.z <= low.z; }
    Box3 joined(Box3 other) const {
        return empty() ? other : Box3{glm::min(low, other.low), glm::max(high, other.high)};
    }

    // Row by row from the top, with z changing fastest.
    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                for (int z = low.z; z < high.z; ++z) { visit(ivec3(x, y, z)); }
            }
        }
    }
};

} // namespace craterline::effects

#pragma once

#include "draw/solid/solid_scene.hpp"
#include "view/first_person/land/height_field.hpp"

namespace craterline {

// Lays the scene's shadow maps under what its lens sees.
void place_shadow_maps(const HeightField& heights, solid::Scene& scene);

inline bool may_cast_into(const solid::ShadowMap& map, const Bounds& box) {
    const vec2 low = (vec2(box.low) + solid::shadow_drift * box.low.z - map.corner) * map.density;
    const vec2 high = (vec2(box.high) + solid::shadow_drift * box.high.z - map.corner) * map.density;
    return std::min(high.x, high.y) > 0 && low.x < static_cast<float>(map.size.width) &&
           low.y < static_cast<float>(map.size.height);
}

} // namespace craterline

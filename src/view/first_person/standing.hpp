#pragma once

#include "draw/solid/solid_scene.hpp"
#include "view/first_person/land/height_field.hpp"

// Where things stand, whether they are solid or flat.
namespace craterline {

inline float half_breadth(const UnitTraits& type) {
    return static_cast<float>(std::max(type.size.width, type.size.height)) / 2;
}

// `aloft` is 1 when `lift` counts from where flyers fly, and 0 when from the ground.
inline vec3 place_over(const HeightField& heights, MapPosition at, float lift, float aloft) {
    const float ground = heights.height_at(at);
    return {at.x, at.y, lift + (aloft > 0 ? mix(ground, heights.flight_level_at(at), aloft) : ground)};
}

// What the eye is in would fill the picture, or be cut open by the near plane, so it fades.
inline float opacity_beside(vec3 eye, vec3 foot, float radius, float height) {
    constexpr float fade = 7;
    const float above = std::max({foot.z - eye.z, eye.z - foot.z - height, 0.0F});
    return saturate((std::hypot(std::max(distance(vec2(eye), vec2(foot)) - 0.8F * radius, 0.0F), above) - 2) / fade);
}

// What a health bar hangs over.
struct BarPlace {
    const SeenUnit* unit = nullptr;
    vec3 top{0};
};

} // namespace craterline

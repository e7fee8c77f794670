#include "view/first_person/eye.hpp"

namespace craterline {

Eye Eye::of(const SeenUnit& unit, Size size, float fov) {
    // map pixels
    constexpr float above_head = 22;
    constexpr float lowest = 30;
    constexpr float highest = 80;
    constexpr float above_flyer = 12;
    constexpr float ground_pitch = -5;
    constexpr float flying_pitch = -14;
    // A little above its head, or a crowd would be a wall.
    const auto bulk = static_cast<float>(std::max(unit.type->size.width, unit.type->size.height));
    return {.at = unit.stance.at,
            .lift = unit.stance.z + (unit.flying ? above_flyer : std::clamp(above_head + bulk / 2, lowest, highest)),
            .aloft = unit.flying,
            .heading = unit.stance.turret_heading,
            .pitch = unit.flying ? flying_pitch : ground_pitch,
            .size = size,
            .inside = unit.id,
            .fov = fov};
}

} // namespace craterline

#include "view/first_person/eye.hpp"

namespace craterline {

Eye Eye::of(const SeenUnit& unit, Size size) {
    constexpr float above_head = 22, lowest = 30, highest = 80, above_flyer = 12; // map pixels
    constexpr float ground_pitch = -5, flying_pitch = -14;
    // A little above its head, or a crowd would be a wall.
    const auto bulk = static_cast<float>(std::max(unit.type->size.width, unit.type->size.height));
    return {.at = unit.stance.at,
            .lift = unit.flying ? above_flyer : std::clamp(above_head + bulk / 2, lowest, highest),
            .aloft = unit.flying,
            .heading = unit.stance.turret_heading,
            .pitch = unit.flying ? flying_pitch : ground_pitch,
            .size = size,
            .inside = unit.id};
}

} // namespace craterline

#include "view/first_person/eye.hpp"

namespace craterline {

Eye Eye::of(const SeenUnit& unit, Size size) {
    // A little above its head, or a crowd would be a wall.
    const auto bulk = static_cast<float>(std::max(unit.type->size.width, unit.type->size.height));
    return {.at = unit.stance.at,
            .lift = unit.flying ? 12 : std::clamp(22 + bulk / 2, 30.0F, 80.0F),
            .aloft = unit.flying,
            .heading = unit.stance.turret_heading,
            .pitch = unit.flying ? -14.0F : -5.0F,
            .size = size,
            .inside = unit.id};
}

} // namespace craterline

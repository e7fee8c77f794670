#pragma once

#include "art/posed_sprites.hpp"
#include "art/solid/solid_art.hpp"

namespace craterline {

// What a unit's owner, tints and cloak do to each of its parts.
class UnitFinish {
public:
    UnitFinish(const PosedModel& posed, float opacity, double time);

    float opacity() const { return opacity_; }
    solid::Finish of(const SolidArt& art, const models::SolidPart& part, const models::SurfaceState& state) const;

private:
    vec3 team_, factor_, sheen_{0};
    std::optional<vec3> paint_;
    float opacity_;
};

} // namespace craterline

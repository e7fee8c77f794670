#pragma once

#include "art/posed_sprites.hpp"
#include "art/solid/solid_art.hpp"

namespace craterline {

// What a unit's owner, tints and cloak do to each of its parts.
class UnitFinish {
public:
    UnitFinish(const PosedModel& posed, float opacity, double time);

    float opacity() const { return opacity_; }
    // Most parts have the material and state of an earlier one. `state` must outlast this.
    const solid::Finish& of(const SolidArt& art, const models::SolidPart& part, const models::SurfaceState& state) {
        Known& known = known_[static_cast<std::size_t>(part.material) % known_.size()];
        if (known.material != part.material || *known.state != state) {
            known = {part.material, &state, made_for(art, part, state)};
        }
        return known.finish;
    }

private:
    struct Known {
        int material = -1;
        const models::SurfaceState* state = nullptr;
        solid::Finish finish;
    };
    solid::Finish made_for(const SolidArt& art, const models::SolidPart& part, const models::SurfaceState& state) const;

    std::array<Known, 16> known_;
    vec3 team_, factor_, sheen_{0};
    std::optional<vec3> paint_;
    float opacity_;
};

} // namespace craterline

#pragma once

#include "scene/snapshot.hpp"

namespace craterline {

constexpr float cloaked_opacity = 0.5F;

// What cloaking, warping in and the like do to every image of a sprite.
struct Appearance {
    Pixel color = white;
    float opacity = 1;
    float brightness = 1;
    float warp = 0;       // how much has yet to warp in
    bool shimmer = false; // also shows as a shimmer, or only as one at no opacity
    bool hallucination = false;
    Pixel tint = 0; // multiplies its colours; 0 for none

    // First the shape fades in, nearly all warp texture; then the texture gives way to the art.
    float warp_opacity() const {
        constexpr float at_the_start = 0.4F;
        return std::min(1 + at_the_start - warp, 1.0F);
    }
    float warp_texture_share() const {
        constexpr float per_warp = 1.3F;
        constexpr float most = 0.8F;
        return std::min(per_warp * warp, most);
    }
};

inline Appearance appearance_of(const SeenUnit& unit, float warp) {
    constexpr float remembered_brightness = 0.8F; // fog darkens it further
    const bool undetected = unit.presence == Presence::undetected;
    const float cloaked = undetected ? 1 - unit.cloak : 1 - unit.cloak * (1 - cloaked_opacity);
    const float burrowed = undetected ? 1 - unit.burrow : 1;
    return {.color = unit.color,
            .opacity = std::min(cloaked, burrowed),
            .brightness = unit.presence == Presence::remembered ? remembered_brightness : 1,
            .warp = warp,
            .shimmer = undetected && unit.cloak > 0,
            .hallucination = unit.hallucination,
            .tint = unit.tint};
}

} // namespace craterline

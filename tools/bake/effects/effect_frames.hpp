#pragma once

#include "bake/effects/effect_source.hpp"
#include "formats/starcraft/art/anim.hpp"

namespace craterline::effects {

// Frame = step * directions + direction. The box's centre is the effect's position.
struct EffectFrames {
    Size box;
    std::vector<NewAnimFrame> matter; // drawn first, normally
    std::vector<NewAnimFrame> light;  // added
};

EffectFrames render_effect(const ParticleSystem& effect);

} // namespace craterline::effects

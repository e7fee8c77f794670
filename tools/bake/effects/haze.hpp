#pragma once

#include "bake/effects/effect_source.hpp"
#include "bake/effects/plate.hpp"

namespace craterline::effects {

// The blurred surroundings of a volume, on a coarse plate: the bloom of its fire as light, and its shadow as matter.
EffectCanvas render_haze(const EffectCanvas& volume, const ParticleSystem& effect);

} // namespace craterline::effects

#pragma once

#include "bake/effects/billows.hpp"
#include "bake/effects/flame.hpp"
#include "bake/effects/particles.hpp"
#include "bake/effects/plate.hpp"

namespace craterline::effects {

// Marches rays through the puffs, as one body of fire and smoke. The plate has the effect's `detail` as its scale.
EffectCanvas render_volume(std::span<const Speck> puffs, const ParticleSystem& effect, const Billows& billows,
                           const Flame& flame);

} // namespace craterline::effects

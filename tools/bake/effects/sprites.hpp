#pragma once

#include "bake/effects/billows.hpp"
#include "bake/effects/flame.hpp"
#include "bake/effects/particles.hpp"
#include "bake/effects/plate.hpp"

// Every shape but the puff is drawn flat, after the volume, which hides it where it lies behind.
namespace craterline::effects {

Extent sprite_extent(const Speck& speck);
void draw_sprite(EffectCanvas& canvas, const Speck& speck, const Billows& billows, const Flame& flame);

} // namespace craterline::effects

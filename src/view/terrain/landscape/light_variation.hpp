#pragma once

#include "view/terrain/landscape/landscape.hpp"
#include "view/terrain/layers/noise_table.hpp"

namespace craterline::paint {

// Varies the landscape's light, which hides how the materials repeat. Soil also gets low swells, lit by the sun.
void mottle(Landscape& landscape, const Wander& broad, const Wander& fine);

} // namespace craterline::paint

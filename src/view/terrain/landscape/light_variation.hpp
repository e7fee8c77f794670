#pragma once

#include "base/math/noise_table.hpp"
#include "view/terrain/landscape/landscape.hpp"

namespace craterline::paint {

// Varies the landscape's light, which hides how the materials repeat. Soil also gets low swells, lit by the sun.
void vary_light(Landscape& landscape, const NoiseTable& broad, const NoiseTable& fine);

} // namespace craterline::paint

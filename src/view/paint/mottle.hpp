#pragma once

#include "view/paint/landscape.hpp"
#include "view/paint/wander.hpp"

namespace craterline::paint {

// Varies the landscape's light, which hides how the materials repeat. Soil also gets low swells, lit by the sun.
void mottle(Landscape& landscape, const Wander& broad, const Wander& fine);

} // namespace craterline::paint

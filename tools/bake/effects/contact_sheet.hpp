#pragma once

#include "formats/starcraft/art/anim.hpp"

namespace craterline::effects {

// Every frame over dirt, blended as the engine does it, and below at one pixel to a map pixel over dirt, grass and
// creep. The two have the same box and frame count.
Image contact_sheet(const Anim& matter, const Anim& light);

// Three by three copies, to show any seam.
Image tiled_sheet(const Image& texture);

} // namespace craterline::effects

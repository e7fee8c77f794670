#pragma once

#include "formats/anim.hpp"

namespace craterline::effects {

// Every frame over brown ground, blended as the engine does it. The two have the same box and frame count.
Image contact_sheet(const Anim& matter, const Anim& light);

// Three by three copies, to show any seam.
Image tiled_sheet(const Image& texture);

} // namespace craterline::effects

#pragma once

#include "formats/tiled/map.hpp"

namespace craterline::tiled {

// A premultiplied pixel over an opaque one, by the formulas of the W3C's Compositing and Blending, as Qt has them.
Pixel blended(Pixel source, Pixel under, BlendMode mode);

} // namespace craterline::tiled

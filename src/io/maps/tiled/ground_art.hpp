#pragma once

#include "formats/tiled/map.hpp"
#include "scene/mosaic.hpp"

namespace craterline::tiled {

// What Tiled would draw of the visible layers: tiles, tile objects and images. `open` is asked for the images in use.
Result<Mosaic> mosaic_of(const Map& map, const Opener& open, const Warn& warn);

} // namespace craterline::tiled

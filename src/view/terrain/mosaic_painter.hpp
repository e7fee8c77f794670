#pragma once

#include "scene/mosaic.hpp"

namespace craterline {

// Fills a square of any size with a tile. Each pixel is the mean of the texels under it, so pixel art stays sharp.
void paint_mosaic(const Mosaic& mosaic, TilePoint tile, ImageView out);

} // namespace craterline

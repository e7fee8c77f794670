#pragma once

#include "scene/mosaic.hpp"

namespace craterline {

// Fills a square of any size with a tile. Each pixel is the mean of the texels under it, so pixel art stays sharp.
// `frame` is a reading of the animation clock.
void paint_mosaic(const Mosaic& mosaic, TilePoint tile, ImageView out, int frame = 0);

// The mean of what the uprights put over each tile, premultiplied. Empty if there are none.
TileGrid<Pixel> mean_of_uprights(const Mosaic& mosaic);

} // namespace craterline

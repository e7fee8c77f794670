#pragma once

#include "view/terrain/layers/scanline.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline::paint {

// A built surface over a tile. Each of its largest slabs is read from a random place in the material, so that a floor
// never repeats, and the joints hide where two meet.
class Slabs {
public:
    Slabs(const TileJob& job, Material material);
    Scanline row(int y) const;

private:
    int side_;
    bool diamonds_; // each two tiles wide and one high; otherwise squares of one tile
    bool tip_points_east_;
    MaterialColors colors_;
    MaterialStrip middle_, north_, south_; // the half diamond across the tile, and the two beyond its tip
};

} // namespace craterline::paint

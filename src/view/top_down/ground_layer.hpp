#pragma once

#include "draw/draw_list.hpp"
#include "view/terrain/ground_tiles.hpp"

namespace craterline {

// The ground and the fog of a draw list.
class GroundLayer {
public:
    // Pins the tiles, which are there once the cache has filled its orders and `attach` has run.
    void arrange(const Snapshot& seen, const Camera& camera, GroundTiles& ground, DrawList& list, bool has_fog = true);
    void attach(DrawList& list) const;

private:
    std::vector<const TileSlot*> pinned_;
};

} // namespace craterline

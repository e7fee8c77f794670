#pragma once

#include <functional>

#include "draw/draw_list.hpp"
#include "view/ground_tiles.hpp"

namespace craterline {

// The ground and the fog of a draw list.
class GroundLayer {
public:
    // Pins the tiles, which are there once the cache has filled its orders and `attach` has run. Those that `matters`
    // turns down get no pixels.
    void arrange(const Snapshot& seen, const Camera& camera, GroundTiles& ground, DrawList& list,
                 const std::function<bool(TilePoint)>& matters = {});
    void attach(DrawList& list) const;

private:
    std::vector<const TileSlot*> pinned_;
};

} // namespace craterline

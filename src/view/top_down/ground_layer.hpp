#pragma once

#include "draw/draw_list.hpp"
#include "view/terrain/ground_tiles.hpp"

namespace craterline {

// The ground and the fog of a draw list.
class GroundLayer {
public:
    // Pins the tiles, which are there once the cache has filled its orders and `attach` has run. `wanted` is empty, or
    // says for each cell whether it is: the rest get neither pixels nor fog.
    void arrange(const Snapshot& seen, const Camera& camera, GroundTiles& ground, DrawList& list,
                 const TileGrid<std::uint8_t>& wanted = {});
    void attach(DrawList& list) const;

private:
    std::vector<const TileSlot*> pinned_;
};

} // namespace craterline

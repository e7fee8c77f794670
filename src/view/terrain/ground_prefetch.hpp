#pragma once

#include "view/terrain/ground_tiles.hpp"

namespace craterline {

// A scroll uncovers a whole row of tiles at once, and painting them then would stutter. So each picture also paints a
// few that lie just outside it, those needed soonest first. This changes no pixel.
class GroundPrefetch {
public:
    // Call it once for each picture, before the cache fills its orders.
    void order(const Snapshot& seen, const Camera& camera, GroundTiles& ground);

private:
    std::optional<Camera> last_;
    std::vector<std::pair<float, TilePoint>> waiting_; // with the pictures until each is needed
};

} // namespace craterline

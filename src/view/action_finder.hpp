#pragma once

#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// Adds up where things happen: fights count most, then movement, then bases.
class ActionFinder {
public:
    explicit ActionFinder(Size map_tiles) : sums_(map_tiles) {}

    // What lies in `favoured` counts double, and all of it `times` over.
    void add(const Snapshot& seen, MapRect favoured = {}, double times = 1);
    // The view in which most has happened.
    Camera camera(Zoom zoom, Size size) const;

private:
    struct Sum {
        double weight = 0, x = 0, y = 0;
    };
    TileRect heaviest_window(TilePoint reach) const;

    TileGrid<Sum> sums_;
};

Camera camera_on_action(const Snapshot& seen, Zoom zoom, Size size);

} // namespace craterline

#pragma once

#include "view/camera.hpp"

namespace craterline {

// A camera that the user moves. It stays on the map, and keeps its fractions of a pixel so that it does not drift.
class TopDownControl {
public:
    TopDownControl(Size map_tiles, Size window, Zoom zoom, MapPosition centre);

    Camera camera() const;

    void resize(Size window);
    void look_at(MapPosition centre);
    void scroll_by(double screen_x, double screen_y);
    // The map stays put under `pivot`. Zooming out stops once the whole map shows.
    void set_zoom(Zoom zoom) { zoom_ = zoom; }
    void zoom_by(int steps, ScreenPoint pivot);

private:
    void keep_on_map();

    Size map_tiles_;
    Size window_;
    Zoom zoom_;
    Point<MapPixels, double> centre_;
};

} // namespace craterline

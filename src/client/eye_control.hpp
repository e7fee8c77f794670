#pragma once

#include "view/bookmark.hpp"
#include "view/first_person/eye.hpp"

namespace craterline {

// The first-person camera that the user moves: free over the map, or inside a unit.
class EyeControl {
public:
    explicit EyeControl(Size map_pixels) : map_(map_pixels) {}

    Eye eye(Size window) const;
    std::optional<UnitId> unit() const { return eye_.inside; }
    // What it looks at, roughly: where the view from above takes over.
    MapPosition focus() const;

    // Free, a little way back from a place and facing it.
    void look_at(MapPosition place);
    void enter(const SeenUnit& unit);
    // Goes with the unit, and turns after it.
    void ride(const SeenUnit& unit, double seconds);
    void put_at(MapPosition place);

    // By the mouse's motion, in points.
    void look_by(ScreenPoint motion);
    // For that long, clockwise by `way`.
    void turn(int way, double seconds);
    // For that long, to the right and back by `way`.
    void walk(ScreenPoint way, double seconds);
    // Inside a unit it draws back instead, as a chase camera.
    void rise(int steps);
    Gaze gaze() const { return {eye_.heading, eye_.pitch, eye_.lift}; }
    // Free, and still looking at the same place.
    void set_gaze(Gaze gaze);
    void set_fov(float degrees) { fov_ = degrees; }

private:
    void turn_by(double degrees);

    Size map_;
    Eye eye_;
    float fov_ = 0;
    float behind_ = 0;       // kept from one unit to the next
    float unit_heading_ = 0; // as far as the eye has turned with it
};

} // namespace craterline

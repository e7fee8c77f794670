#pragma once

#include <optional>

#include "base/math/scalar.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// On the map, for someone with that heading.
inline MapPosition way_facing(float heading, float right, float ahead) {
    return way_of(heading + 90) * right + way_of(heading) * ahead;
}

// The first-person camera.
struct Eye {
    static constexpr float steepest_pitch = 90, narrowest_fov = 10, widest_fov = 150; // degrees

    MapPosition at;
    float lift = 30;    // map pixels above the ground, or above where flyers fly
    bool aloft = false; // the latter
    float heading = 0;  // degrees clockwise from north
    float pitch = 0;    // degrees above the horizon
    Size size;
    std::optional<UnitId> inside; // that unit is not drawn, unless the eye is behind it
    float fov = 0;                // degrees from side to side; 0 for the usual
    float behind = 0;             // map pixels back along its line of sight, as a chase camera is
    bool shows_weapon = false;    // of the unit that it is inside

    // Looking where its weapon points.
    static Eye of(const SeenUnit& unit, Size size, float fov = 0);
    // In screen pixels. The usual is 55 degrees from top to bottom, and at most 112 from side to side.
    float focal_length() const {
        if (fov > 0) { return static_cast<float>(size.width) / 2 / std::tan(fov * pi / 360); }
        return std::max(0.96F * static_cast<float>(size.height), static_cast<float>(size.width) / 3);
    }
    friend bool operator==(const Eye&, const Eye&) = default;
};

struct ScreenPosition {
    float x = 0, y = 0;
};

// What lies under a point of a first-person picture.
struct PickResult {
    std::optional<UnitId> unit;        // one that is alive and plainly seen
    std::optional<MapPosition> ground; // behind it; none for the sky
};

} // namespace craterline

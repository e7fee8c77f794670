#pragma once

#include <optional>

#include "scene/snapshot.hpp"

namespace craterline {

// On the map, for someone with that heading.
inline MapPosition way_facing(float heading, float right, float ahead) {
    return way_of(heading + 90) * right + way_of(heading) * ahead;
}

// The first-person camera.
struct Eye {
    static constexpr float steepest_pitch = 42; // degrees

    MapPosition at;
    float lift = 30;    // map pixels above the ground, or above where flyers fly
    bool aloft = false; // the latter
    float heading = 0;  // degrees clockwise from north
    float pitch = 0;    // degrees above the horizon
    Size size;
    std::optional<UnitId> inside; // that unit is not drawn

    // Looking where its weapon points.
    static Eye of(const SeenUnit& unit, Size size);
    // In screen pixels: 55 degrees from top to bottom, and at most 112 from side to side.
    float focal_length() const {
        return std::max(0.96F * static_cast<float>(size.height), static_cast<float>(size.width) / 3);
    }
    friend bool operator==(const Eye&, const Eye&) = default;
};

} // namespace craterline

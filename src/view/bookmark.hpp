#pragma once

#include "scene/things.hpp"

namespace craterline {

// Where a free eye on the ground looks, in degrees, and how high it is.
struct Gaze {
    float heading = 0, pitch = 0, lift = 0;

    friend bool operator==(const Gaze&, const Gaze&) = default;
};

// A moment of a game and a view of it. What is left out stays as it is.
struct Bookmark {
    std::optional<Tick> tick;
    std::optional<MapPosition> at;
    std::optional<double> zoom;     // points per map pixel, so that any screen shows as much
    std::optional<PlayerId> player; // none sees everything
    bool first_person = false;
    std::optional<UnitId> follow;
    std::optional<Gaze> gaze;
    bool shows_hud = true;

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
};

} // namespace craterline

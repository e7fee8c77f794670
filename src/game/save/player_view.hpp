#pragma once

#include <array>

#include "scene/things.hpp"

namespace craterline {

// The first is that of the key 1, and the last that of 0.
using ControlGroups = std::array<std::vector<UnitId>, 10>;

// How a player had the game before them. No rule depends on it, and any of its units may be gone.
struct PlayerView {
    ControlGroups groups;
    std::vector<UnitId> selected;
    MapPoint centre;
    int zoom_level = 0;
    bool is_inside = false; // the selected unit

    friend bool operator==(const PlayerView&, const PlayerView&) = default;
};

} // namespace craterline

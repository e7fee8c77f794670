#pragma once

#include <map>

#include "scene/frame.hpp"

// The scars that units make by themselves.
namespace craterline {

// Where the unit dies, or where it comes down if it flew.
std::optional<Scar> scar_of_death(const UnitTraits& type, MapPoint at);

// The heaviest mark all that takes a scar, and lighter ones only soft ground.
constexpr bool leaves_footprint(int tonnes, int softness) { return tonnes * softness >= 1000; }

// Follows the monsters of a game, left foot and right.
class Footsteps {
public:
    // Once a tick, when the frame has its units and who sees them.
    void mark(Frame& frame);

private:
    struct Trail {
        MapPosition at, last_step;
        bool left_is_next = true;
        PlayerMask seen_by = 0;
    };
    static void walk(const Unit& monster, Trail& trail, Frame& frame);

    std::map<UnitId, Trail> trails_;
};

} // namespace craterline

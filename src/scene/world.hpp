#pragma once

#include "scene/fog.hpp"
#include "scene/scar_rules.hpp"

namespace craterline {

// Keeps a Frame up to date from a simulation's reports.
class World {
public:
    explicit World(Setting setting);
    // Goes on from a frame of a simulation that gives its own sight.
    explicit World(Frame frame);

    const Frame& frame() const { return frame_; }

    // Ticks do not fall, and tiles lie on the map.
    void advance(const TickReport& report);
    // Tells where the units are going, so that they can be drawn between ticks; null when nothing follows.
    void look_ahead(const TickReport* next);

private:
    void take_units(const TickReport& report);
    void take_deaths(const TickReport& report);
    void take_effects(const TickReport& report);

    Frame frame_;
    Sight sight_;
    bool sight_is_given_ = false; // by the simulation, instead of worked out from the units
    Footsteps footsteps_;
    ScarNews scar_news_;
    std::vector<Unit> before_; // the units of the tick before
};

} // namespace craterline

#pragma once

#include "game/hud/cockpit.hpp"
#include "game/hud/direct_control.hpp"
#include "game/hud/hud.hpp"

namespace craterline {

// Being inside a unit: looking out of it, and steering it if it is the player's own.
class Riding {
public:
    explicit Riding(Hud& hud) : hud_(hud) {}

    // Into the selected unit. In hero mode that is the hero, unless something else that is made to fight is selected.
    void enter();
    void step_out();
    // While it is inside one.
    void handle(const InputEvent& event);
    void let_go() { fires_ = false; }

    // In each picture, in this order. The middle two are called for each tick.
    void steer(double seconds);
    void before_tick();
    void after_tick();
    void follow(double seconds);

    bool steers() const { return control_.has_value(); }
    // The unit's range, its crosshair and the cockpit.
    void add_marks(Snapshot& shown, HudPainter& painter) const;

private:
    Cockpit::Keys keys() const;

    Hud& hud_;
    std::optional<DirectControl> control_;
    std::optional<Cockpit> cockpit_; // with the control
    bool fires_ = false;
};

} // namespace craterline

#pragma once

#include <deque>

#include "game/hud/selection.hpp"
#include "gui/hud_painter.hpp"

namespace craterline {

// Direct control of one of the player's units. It acts only through commands, and since those take some ticks to be
// obeyed, it works out where the unit will be by then for the camera.
class DirectControl {
public:
    struct Wish {
        ScreenPoint way; // to the right and back, each from -1 to 1
        float heading = 0;
        bool fires = false;
    };

    DirectControl(const sim::Match& match, sim::Id unit, Selection::Submit submit);

    // Null once it is dead.
    const sim::Entity* unit() const { return match_.state().entity(id_); }
    void wish(const Wish& wish);
    // Before each tick. Commands are obeyed `delay` ticks after that one.
    void send();
    void tick_played(int delay);
    // The unit goes on by itself.
    void step_out();
    // Where the camera is, that much later and that far on towards the next tick.
    MapPosition place_after(double seconds, double between_ticks);

    // A ring on the ground as far out as it can hit.
    void mark_range(std::vector<Shape>& shapes) const;
    // Red on a target, and amber on one that is out of range.
    void draw_crosshair(ScreenPoint middle, HudPainter& pen) const;

private:
    sim::Spot way() const;
    int aim() const { return round_to_int(wish_.heading) % 360; }

    const sim::Match& match_;
    sim::Id id_;
    Selection::Submit submit_;
    Wish wish_;
    bool fired_since_sent_ = false; // a click may be shorter than a tick
    bool has_sent_ = false;         // for this tick, which may be long in coming
    std::optional<sim::Command> sent_;
    std::deque<sim::Spot> on_their_way_;
    MapPosition place_;
};

} // namespace craterline

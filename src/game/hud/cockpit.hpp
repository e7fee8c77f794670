#pragma once

#include "game/sim/game.hpp"
#include "gui/hud_painter.hpp"
#include "view/first_person/eye.hpp"

namespace craterline {

// What tells a player who steers a unit how it fares: its health, the hits that it takes and lands, and its keys.
class Cockpit {
public:
    using Keys = std::vector<std::pair<std::string, std::string>>; // each key, and what it does

    explicit Cockpit(sim::Id unit) : unit_(unit) {}

    // Any event. A hit on what is not in `seen` leaves no mark.
    void hear(const sim::Event& event, const Snapshot& seen);
    void pass(double seconds);
    void draw(const sim::Game& game, const Eye& eye, const Keys& keys, HudPainter& pen) const;

private:
    struct Wound {
        MapPosition from;
        double age = 0;
    };
    void draw_wounds(const Eye& eye, HudPainter& pen) const;
    void draw_health(const sim::Game& game, Size window, HudPainter& pen) const;

    sim::Id unit_;
    std::map<sim::Id, Wound> wounds_; // by who dealt it
    double flash_ = 0, landed_ = 0;   // each fades from 1
};

} // namespace craterline

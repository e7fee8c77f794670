#pragma once

#include <span>

#include "scene/frame.hpp"
#include "scene/sight.hpp"

// The steps that settle, once a tick and in this order, what each player sees and remembers.
namespace craterline {

// `Frame::visible`, `explored` and `creep_seen`. With no `sight`, the simulation says what is visible.
void settle_tiles(Frame& frame, Sight* sight, const TickReport& report);
// The last step of that. Recordings predict by it, so what it does is part of their format.
void remember_visible_tiles(Frame& frame);
// Each unit's `seen_by` and `detected_by`.
void settle_units(Frame& frame);
// `Frame::remembered`, given the units of the tick before.
void settle_memory(Frame& frame, std::span<const Unit> before, Tick tick_before);

// `Frame::scars_seen`.
class ScarNews {
public:
    void settle(Frame& frame);

private:
    ScarMap known_; // the ground of the tick before
    TileGrid<PlayerMask> unaware_;
    std::vector<TilePoint> waiting_; // the tiles that some player is unaware of
};

} // namespace craterline

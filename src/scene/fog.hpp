#pragma once

#include <span>

#include "scene/frame.hpp"
#include "scene/sight_tally.hpp"

// The steps that settle, once a tick and in this order, what each player sees and remembers.
namespace craterline {

// Parts of those steps, for looking ahead.
void apply_vision(const Setting& setting, std::span<const TileChange> changes, TileGrid<PlayerMask>& visible);
PlayerMask seeing(const Setting& setting, const UnitReport& unit, const TileGrid<PlayerMask>& visible);

// `Frame::visible`, `explored` and `creep_seen`. With no `sight`, the simulation says what is visible.
void settle_tiles(Frame& frame, SightTally* sight, const TickReport& report);
// The last step of that. Recordings predict by it, so what it does is part of their format.
void remember_visible_tiles(Frame& frame);
// The `seen_by` and `detected_by` of each unit and of this tick's dead, and who learns of each death.
void settle_units(Frame& frame, std::span<PastUnit> deaths);
// Their `missed`, given the units of the tick before, and whether time has passed for them since.
void settle_missed(Frame& frame, std::span<PastUnit> deaths, std::span<const Unit> before, bool has_stepped);
// `Frame::remembered`.
void settle_memory(Frame& frame, std::span<const Unit> before);
// Each unit's `shots_are_given`, from this tick's new effects.
void settle_shots(Frame& frame, std::span<const Effect> effects);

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

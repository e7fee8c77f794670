#pragma once

#include <span>

#include "scene/frame.hpp"
#include "scene/sight.hpp"

// The steps that settle, once a tick and in this order, what each player sees and remembers.
namespace craterline {

// `Frame::visible`, `explored` and `creep_seen`.
void settle_tiles(Frame& frame, Sight& sight, const TickReport& report);
// Each unit's `seen_by` and `detected_by`.
void settle_units(Frame& frame);
// `Frame::remembered`, given the units of the tick before.
void settle_memory(Frame& frame, std::span<const Unit> before, Tick tick_before);

} // namespace craterline

#pragma once

#include "scene/frame.hpp"

namespace craterline {

struct Headcount {
    int workers = 0, army = 0;
};

// By owner. Of a side that is not the viewer's, only what is plainly in sight.
std::array<Headcount, limits::players> census_of(const Frame& frame, std::optional<PlayerId> viewer);

// Whether the viewer saw it die, and takes it for a real unit of a player's.
bool is_a_known_loss(const PastUnit& death, const Setting& setting, std::optional<PlayerId> viewer);

} // namespace craterline

#pragma once

#include "view/terrain/landscape/landforms.hpp"
#include "view/terrain/landscape/landscape.hpp"

namespace craterline::paint {

// In map pixels above open ground of level 0.
struct Heights {
    FloatField ground;     // with cliffs and hollows, but without walls
    FloatField wall_tops;  // what a wall would reach at each cell
    FloatField cliff_edge; // cells inside the edge of high ground, which overhangs its cliff; negative beyond
    FloatField paths;      // `ground`, but ramps go on a little way under what flanks them
};

Heights raise_ground(const LandformGrid& landforms);

} // namespace craterline::paint

#pragma once

#include "view/terrain/landscape/landforms.hpp"
#include "view/terrain/landscape/landscape.hpp"

namespace craterline::paint {

// In map pixels above open ground of level 0.
struct Heights {
    Field ground;    // with cliffs and hollows, but without walls
    Field wall_tops; // what a wall would reach at each cell
    Field brink;     // cells inside the edge of high ground, which overhangs its cliff; negative beyond
    Field paths;     // `ground`, but ramps go on a little way under what flanks them
};

Heights raise_ground(const Survey& survey);

} // namespace craterline::paint

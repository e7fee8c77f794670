#pragma once

#include "scene/terrain.hpp"

namespace craterline {

// 80 by 56 tiles: a paved base in the west, a plateau in the north, a lake in the south, and open ground between.
Terrain demo_terrain();

} // namespace craterline

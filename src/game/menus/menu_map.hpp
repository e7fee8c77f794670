#pragma once

#include "game/sim/game_map.hpp"

namespace craterline {

// 80 by 56 tiles: a paved base in the west, a plateau in the north, a lake in the south, and open ground between.
sim::GameMap menu_map();

} // namespace craterline

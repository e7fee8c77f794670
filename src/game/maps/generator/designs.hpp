#pragma once

#include "game/maps/generator/map_draft.hpp"

namespace craterline::sim::maps {

GameMap highlands(Draft draft);
GameMap riverlands(Draft draft);
GameMap town(Draft draft);

} // namespace craterline::sim::maps

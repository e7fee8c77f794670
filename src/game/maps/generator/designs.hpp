#pragma once

#include "game/maps/generator/map_draft.hpp"

namespace craterline::sim::maps {

GameMap highlands(MapDraft draft);
GameMap riverlands(MapDraft draft);
GameMap town(MapDraft draft);

} // namespace craterline::sim::maps

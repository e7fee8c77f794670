#pragma once

#include "formats/tiled/map.hpp"
#include "scene/terrain.hpp"

namespace craterline::tiled {

// From the properties `terrain` and `level`, for whole 32-pixel tiles; void beyond the map's edge. A value that means
// nothing here is passed over with a warning, since the map's own game may have a use for it.
CellGrid<Cell> cells_of(const Map& map, const Warn& warn);

} // namespace craterline::tiled

#pragma once

#include "scene/frame.hpp"

namespace craterline {

// The map as far as a player has explored it by that frame, with a margin that shapes and shades what they saw. Beyond
// that, each tile repeats the nearest that is kept, so that no false shore or cliff shows.
Terrain explored_terrain(const Frame& frame, PlayerId player);

} // namespace craterline

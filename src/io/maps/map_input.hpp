#pragma once

#include "io/input.hpp"
#include "io/maps/starcraft_map.hpp"
#include "io/maps/tiled/tiled_map.hpp"

namespace craterline {

// The map as a game of one tick. `data` holds the unit types.
Result<Input> input_of(const std::string& name, const StarcraftMap& map, const FileTree& data);
Result<Input> input_of(const std::string& name, const TiledMap& map, const FileTree& data);

} // namespace craterline

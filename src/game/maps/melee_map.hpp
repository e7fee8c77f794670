#pragma once

#include "files/file_tree.hpp"
#include "game/sim/game_map.hpp"

namespace craterline {

// A StarCraft or Tiled map as a place for our own game: its ground, its starts, and the resources that a base can work.
// The starts come in the order of their owners. `data` holds the table of terrain kinds.
Result<sim::GameMap> melee_map(const File& file, const FileTree& data, const std::string& code_page = {});

} // namespace craterline

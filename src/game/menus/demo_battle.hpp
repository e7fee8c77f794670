#pragma once

#include "io/input.hpp"

namespace craterline {

// An endless scripted fight on a small map, for showing the engine with no files at all.
Result<Input> open_demo_battle(const FileTree& data);

// When the fight is in full swing, and where.
constexpr Tick demo_battle_highlight = 420;
constexpr MapPosition demo_battle_centre{1300, 860};
constexpr MapPosition demo_battle_view{1270, 740};

} // namespace craterline

#pragma once

#include "io/input.hpp"

namespace craterline {

// An endless fight behind the main menu: a sandbox match whose losses are replaced. It is played by the rules in
// `data`, with those of its kinds that they know.
Result<Input> open_menu_battle(const FileTree& data);

// When the fight is in full swing, and where to look.
constexpr Tick menu_battle_highlight = 450;
constexpr MapPosition menu_battle_view{1270, 735};

} // namespace craterline

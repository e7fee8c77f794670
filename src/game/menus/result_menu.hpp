#pragma once

#include "game/menus/menu.hpp"
#include "game/running_game.hpp"

namespace craterline {

struct AfterGame {
    std::function<Result<void>()> watch; // it may fail, and the menu then shows why
    std::function<void()> rematch, leave;
};

// How a game has ended: a table of its players, and graphs. The game outlives it.
std::unique_ptr<Menu> result_menu(GameContext& context, const RunningGame& game, AfterGame after);

} // namespace craterline

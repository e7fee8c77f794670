#pragma once

#include "game/menus/menu.hpp"
#include "game/net/lobby.hpp"

namespace craterline {

struct TypedAddresses {
    std::string to_host = "7460", to_join;
};

// `meet` may fail, and the menu then shows why.
std::unique_ptr<Menu> connect_menu(GameContext& context, TypedAddresses& typed,
                                   std::function<Result<void>(const Meeting&)> meet, std::function<void()> back);

std::unique_ptr<Menu> lobby_menu(GameContext& context, std::shared_ptr<Lobby> lobby,
                                 std::function<void(LinkedGame)> begin, std::function<void()> back);

} // namespace craterline

#pragma once

#include "game/hud/alerts.hpp"
#include "game/hud/bar/command_bar.hpp"
#include "game/hud/held_keys.hpp"

namespace craterline {

// What the ways of controlling a game share.
struct Hud {
    Hud(GameContext& its_context, RunningGame& its_game);

    CommandCard card() const { return card_for(selection.own_units(), game.match().rules(), game.match().state()); }
    // Brings the selection and the command bar up to date.
    void refresh();

    GameContext& context;
    RunningGame& game;
    CameraController camera;
    Selection selection;
    CommandBar bar;
    Alerts alerts;
    HeldKeys keys;
};

} // namespace craterline

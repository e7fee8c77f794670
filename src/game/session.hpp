#pragma once

#include "game/hud/cursor.hpp"
#include "game/hud/link_panel.hpp"
#include "game/hud/order_input.hpp"
#include "game/hud/riding.hpp"

namespace craterline {

// A game that the user is playing. It hands input and time to its parts, and draws them.
class Session {
public:
    Session(GameContext& context, LinkedGame game, std::filesystem::path recording,
            const std::optional<PlayerView>& view = {});

    RunningGame& game() { return game_; }
    const CameraController& camera() const { return hud_.camera; }
    PlayerView view() const;
    void say(const std::string& message);
    // For the window's log.
    std::string state() const;

    void resize();
    // False for Escape when there is nothing to cancel.
    bool handle(const InputEvent& event);
    // A button of the command bar, by its name.
    void click(std::string_view button) { orders_.click(button); }
    // Of all keys and buttons.
    void let_go();
    void pass(double seconds);
    // Under a menu, it is dimmed.
    Result<void> draw(const RenderTarget& target, bool under_menu);

private:
    void restore(const PlayerView& view);
    void welcome();
    void enter_unit();
    void draw_minimap(const RenderTarget& target) const;

    GameContext& context_;
    RunningGame game_;
    Hud hud_;
    OrderInput orders_{hud_};
    Riding riding_{hud_};
    CursorBadge cursor_;
    std::optional<LinkPanel> link_panel_;
};

} // namespace craterline

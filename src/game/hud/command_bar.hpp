#pragma once

#include "game/game_context.hpp"
#include "game/hud/command_card.hpp"
#include "game/hud/selection.hpp"

namespace craterline {

// Keeps ControlBar.wnd up to date. Setting what is already so redraws nothing.
class CommandBar {
public:
    CommandBar(GameContext& context, const sim::Match& match);
    CommandBar(const CommandBar&) = delete;
    CommandBar& operator=(const CommandBar&) = delete;
    ~CommandBar() { context_.screen.close(page_); }

    gui::Page& page() const { return page_; }
    ScreenRect minimap_area() const;
    void show(const Snapshot& seen, const Selection& selection, const CommandCard& card, const std::string& message);
    // The command that a button of the sandbox's panel starts.
    sim::Command sandbox_command(bool is_bomb) const;

private:
    gui::Widget& window(const std::string& name, std::optional<std::size_t> number = {}) const;
    std::string describe(const sim::Kind& kind) const;
    std::string stats_of(const SeenUnit& unit, const sim::Entity* own) const;
    std::string siege_text() const;
    void show_one(const SeenUnit& unit, const sim::Entity* own);
    void show_many(const Snapshot& seen, std::span<const UnitId> units);
    void show_card(const CommandCard& card, Pixel color);

    GameContext& context_;
    const sim::Match& match_;
    gui::Page& page_;
};

} // namespace craterline

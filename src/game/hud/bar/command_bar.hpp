#pragma once

#include "game/hud/bar/selection_panel.hpp"

namespace craterline {

// Keeps ControlBar.wnd up to date. Setting what is already so redraws nothing.
class CommandBar {
public:
    CommandBar(GameContext& context, const sim::Match& match, PlayerId player);
    CommandBar(const CommandBar&) = delete;
    CommandBar& operator=(const CommandBar&) = delete;
    ~CommandBar() { context_.screen.close(page_); }

    gui::Page& page() const { return page_; }
    const Descriptions& descriptions() const { return descriptions_; }
    const SelectionPanel& panel() const { return panel_; }
    ScreenRect minimap_area() const;
    void show(const Snapshot& seen, const Selection& selection, const CommandCard& card, const std::string& message);
    // Those that only inform, and those that are for giving orders.
    void show_panels(bool informing, bool ordering) const;
    // The command that a button of the sandbox's panel starts.
    sim::Command sandbox_command(bool is_bomb) const;

private:
    gui::Widget& window(const std::string& name, std::optional<std::size_t> number = {}) const;
    std::string siege_text() const;
    void order_portraits() const;
    std::string picture_of(std::span<const UnitId> units) const;
    void show_groups(const Selection& selection);
    void show_shortcut(const std::string& name, Hotkey key, std::span<const UnitId> units);
    void show_card(const CommandCard& card);

    GameContext& context_;
    const sim::Match& match_;
    PlayerId player_;
    gui::Page& page_;
    std::vector<int> sandbox_kinds_;
    Descriptions descriptions_{context_, match_, player_};
    Cameos cameos_{context_.screen};
    Tooltip tooltip_{context_.screen, window("Tooltip")};
    SelectionPanel panel_{page_, match_, descriptions_, cameos_, tooltip_};
};

} // namespace craterline

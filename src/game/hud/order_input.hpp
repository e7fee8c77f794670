#pragma once

#include "game/hud/cursor.hpp"
#include "game/hud/hud.hpp"

namespace craterline {

// Turns the pointer, keys and the command bar's buttons into selections and orders, and marks those on the map.
class OrderInput {
public:
    explicit OrderInput(Hud& hud) : hud_(hud) {}

    // False for Escape when there is nothing to cancel.
    bool handle(const InputEvent& event);
    void press_hotkey(Hotkey key);
    // A button of the command bar, by its name.
    void click(std::string_view button);
    // Forgets the pointer, and ends any drag.
    void let_go();
    // Scrolls by the keys and the window's edges.
    void pass(double seconds);

    std::optional<ScreenPoint> pointer() const { return pointer_; }
    Cursor cursor() const { return cursor_; }
    void add_marks(Snapshot& shown, std::vector<DrawItem>& overlays) const;

private:
    enum class Drag : std::uint8_t { none, box, minimap };
    struct Ping {
        MapPosition at;
        Pixel color = 0;
        double seconds_left = 0;
    };

    bool is_dragging() const { return drag_ != Drag::none || hud_.camera.is_dragging(); }
    MapPosition ground_at(ScreenPoint point) const;
    std::optional<UnitId> unit_at(ScreenPoint point) const;
    // On the minimap too.
    MapPoint map_point_at(ScreenPoint point) const;

    void press(const CardButton& button);
    void aim(sim::Command command, ScreenPoint point);
    void select_in(ScreenRect box, bool adding, const UnitTraits* only_type = nullptr);
    void look_at_selection();
    void press_pointer(const InputEvent& event);
    void release_pointer(const InputEvent& event);
    void press_digit(int digit);
    void click_unit(std::vector<UnitId> units);
    Cursor cursor_now() const;
    bool press_key(const InputEvent& event);

    void mark_terrain(std::vector<DrawItem>& overlays) const;
    void mark_pointer(Snapshot& shown, std::vector<DrawItem>& overlays) const;

    Hud& hud_;
    std::optional<ScreenPoint> pointer_;
    ScreenPoint drag_start_;
    Drag drag_ = Drag::none;
    bool shift_ = false, control_ = false;
    Cursor cursor_ = Cursor::plain;
    double seconds_since_cursor_ = 0;
    Ping ping_;
    int last_digit_ = -1;
    double seconds_since_digit_ = 0;
};

} // namespace craterline

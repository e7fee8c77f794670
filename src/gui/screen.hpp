#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

// A layout that is open on a screen.
class Page {
public:
    Page(Screen& screen, std::shared_ptr<const generals::Layout> layout, const Placement& placement);

    const generals::Layout& layout() const { return *layout_; }
    const std::vector<std::unique_ptr<Widget>>& roots() const { return roots_; }
    void for_each(const std::function<void(Widget&)>& visit) const;
    // By its whole NAME or the part after the colon, in any letter case. Names may repeat.
    std::vector<Widget*> find_all(std::string_view name) const;
    // The first of that name and class, or null.
    template <class Gadget = Widget>
    Gadget* find(std::string_view name) const {
        const std::vector<Widget*> found = find_all(name);
        return found.empty() ? nullptr : dynamic_cast<Gadget*>(found.front());
    }
    // Puts every window back where the file has it.
    void place(const Placement& placement);

    bool modal = false; // while it is open, nothing beneath it takes input

private:
    std::shared_ptr<const generals::Layout> layout_;
    Placement placement_;
    std::vector<std::unique_ptr<Widget>> roots_;
    std::multimap<std::string, Widget*> by_name_;
};

// The program's functions, by the names that layouts give them. Any of them may open and close pages.
struct Callbacks {
    template <class Function>
    using Table = std::map<std::string, std::function<Function>, std::less<>>;

    Table<void(Page&)> layout;                     // LAYOUTINIT, LAYOUTUPDATE and LAYOUTSHUTDOWN
    Table<void(const Message&)> system;            // hears the window's children
    Table<bool(Widget&, const InputEvent&)> input; // comes first, and says whether that is the end of the event
    Table<std::string(const Widget&)> tooltip;
    Table<void(const Widget&, Painter&)> draw; // is called again only after `Screen::changed`
    std::function<void(const Message&)> every_message;
};

struct Clipboard {
    std::function<std::string()> read = [] { return std::string(); };
    std::function<void(const std::string&)> write = [](const std::string&) {};
};

// All the open layouts: it takes input, and gives items for a draw list.
class Screen {
public:
    Screen(std::shared_ptr<Assets> assets, Size size, const Warn& warn);

    Assets& assets() const { return *assets_; }
    Fonts& fonts() { return fonts_; }
    Size size() const { return size_; }
    // Pages keep their placements, which are the caller's to change.
    void resize(Size size);

    // Over the others, and by default over the whole screen.
    Page& open(std::shared_ptr<const generals::Layout> layout, const std::optional<Placement>& placement = {});
    void close(Page& page);
    void for_each(const std::function<void(Widget&)>& visit) const;

    // Whether the GUI has taken it. What it has not is for the world beneath.
    bool handle(const InputEvent& event);
    void pass(double seconds);
    // Whether time alone can change the picture.
    bool is_waiting() const { return takes_text() || (tip_owner_ != nullptr && !tip_is_due()); }
    bool needs_drawing() const { return changed_; }
    // Valid until the next call.
    std::span<const DrawItem> items();
    const FlatLayer& layer() const { return painter_.layer(); }

    // As Generals looks for it. With `for_input`, disabled windows are passed over.
    Widget* widget_at(ScreenPoint point, bool for_input = true) const;
    const Widget* hovered() const { return hovered_; }
    const Widget* grabbed() const { return grabbed_; }
    Widget* focused() const { return focused_; }
    void focus(Widget* widget);
    bool takes_text() const { return focused_ != nullptr && focused_->takes_text(); }

    // Whose images the command bar's callbacks draw.
    const generals::ControlBarScheme* scheme() const { return scheme_; }
    void use_scheme(const generals::ControlBarScheme* scheme);

    Callbacks callbacks;
    Clipboard clipboard;

    // What widgets call.
    void changed() { changed_ = true; }
    void deliver(const Message& message);
    void forget_unusable();
    // It lies over everything, until it is hidden or a press falls outside its parent.
    void pop_up(Widget& widget);
    const Widget* popup() const { return popup_; }
    void restart_blink();
    bool shows_caret() const { return std::fmod(blink_seconds_, 1.0) < 0.55; }

private:
    std::vector<Widget*> roots_from_bottom(bool for_input) const;
    bool has_modal() const;
    void run(const std::string& layout_callback, Page& page);
    Widget* offer(Widget* first, const InputEvent& event);
    void hover(std::optional<ScreenPoint> point);
    void drag(const InputEvent& event);
    bool press(const InputEvent& event);
    bool handle_pointer(const InputEvent& event);
    bool handle_key(const InputEvent& event);
    bool move_focus(int step);
    bool tip_is_due() const;
    void draw_tooltip();

    std::shared_ptr<Assets> assets_;
    Size size_;
    Fonts fonts_;
    Painter painter_;
    const generals::ControlBarScheme* scheme_ = nullptr;
    bool changed_ = true;

    Widget *hovered_ = nullptr, *grabbed_ = nullptr, *focused_ = nullptr, *popup_ = nullptr, *tip_owner_ = nullptr;
    MouseButton grab_button_ = MouseButton::left;
    ScreenPoint grip_; // of the pointer, from the grabbed window's corner
    std::optional<ScreenPoint> pointer_;
    ScreenPoint tip_at_;
    double tip_seconds_ = 0, blink_seconds_ = 0;

    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<std::unique_ptr<Page>> closed_; // kept until the next event, since one of their gadgets may be at work
};

} // namespace craterline::gui

#pragma once

#include "base/input.hpp"
#include "gui/painter.hpp"

namespace craterline::gui {

class Screen;
class Widget;
using generals::Status;

// What a gadget tells its parent.
struct Message {
    enum class Kind : std::uint8_t {
        selected,
        selected_right,
        mouse_entering,
        mouse_leaving,
        left_drag,
        focus_change,
        update_text,
        edit_done,
        row_selected,
        row_double_clicked,
        row_right_clicked,
        combo_selected,
        combo_update_text,
        slider_track,
        slider_done,
    };
    // As Generals calls them.
    static constexpr std::array<std::string_view, 15> names{
        "GBM_SELECTED",      "GBM_SELECTED_RIGHT", "GBM_MOUSE_ENTERING", "GBM_MOUSE_LEAVING", "GGM_LEFT_DRAG",
        "GGM_FOCUS_CHANGE",  "GEM_UPDATE_TEXT",    "GEM_EDIT_DONE",      "GLM_SELECTED",      "GLM_DOUBLE_CLICKED",
        "GLM_RIGHT_CLICKED", "GCM_SELECTED",       "GCM_UPDATE_TEXT",    "GSM_SLIDER_TRACK",  "GSM_SLIDER_DONE"};

    Kind kind;
    Widget& gadget;
    int value = 0; // a row, a slider's value, or whether it is now checked or focused
};

// What a widget is made from.
struct Blueprint {
    Screen& screen;
    const Placement& placement; // its layout's
    Widget* parent;
    const generals::WindowDefinition& definition;
    generals::Part part = generals::own_part; // anything else for a sub-gadget, whose definition is that of its owner
};

// A window of a layout. By itself it is a USER or a TABPANE.
class Widget {
public:
    explicit Widget(const Blueprint& blueprint);
    Widget(const Widget&) = delete;
    Widget& operator=(const Widget&) = delete;
    virtual ~Widget() = default;
    // Of the class for its type, with its children.
    static std::unique_ptr<Widget> make(const Blueprint& blueprint);

    const generals::WindowDefinition& definition() const { return definition_; }
    // The part of its NAME after the colon.
    std::string_view name() const;
    bool is_part() const { return part_ != generals::own_part; }
    Widget* parent() const { return parent_; }
    const std::vector<std::unique_ptr<Widget>>& children() const { return children_; }
    bool lies_in(const Widget& ancestor) const;
    // It, and then all inside it, in the file's order.
    void for_each(const std::function<void(Widget&)>& visit);

    ScreenRect area() const { return area_; }
    // Its children keep their places in it.
    void move_to(ScreenRect area);
    // Where its definition puts it, and so for its children.
    void lay_out();

    bool has(Status status) const { return status_.has(status); }
    void set(Status status, bool on);
    void show(bool shown = true) { set(Status::hidden, !shown); }
    // Its children too.
    void enable(bool enabled = true);
    // Neither it nor anything around it is hidden or disabled.
    bool is_usable() const;

    const std::string& text() const { return text_; }
    virtual void set_text(const std::string& text) { change(text_, text); }
    const std::string& tooltip() const { return tooltip_; }
    void set_tooltip(const std::string& text) { change(tooltip_, text); }
    void set_image(generals::State state, int slot, const std::string& image) {
        change(draw_data_[state][slot].image, image);
    }
    void set_text_color(Pixel color) { change(text_colors_[generals::enabled_state].color, color); }
    // A command button then looks disabled, but still takes clicks.
    bool dimmed() const { return dimmed_; }
    void set_dimmed(bool dimmed) { change(dimmed_, dimmed); }
    // Pressed or checked.
    bool selected() const { return selected_; }
    virtual void select(bool selected) { change(selected_, selected); }
    // For a preview, whatever the pointer does.
    void force_hilite() { change(hilite_forced_, true); }

    // What Screen calls.
    void draw(Painter& painter) const;
    void draw_plain(Painter& painter, bool as_image) const;
    virtual void draw_own(Painter& painter, bool as_image) const { draw_plain(painter, as_image); }
    // Whether it has dealt with the event. The one that deals with a press gets the moves and the release, wherever
    // they are.
    virtual bool handle(const InputEvent& /*event*/) { return false; }
    virtual bool takes_focus() const { return false; }
    virtual bool takes_text() const { return false; }
    // It is losing the mouse or the focus in the middle of a press.
    virtual void interrupt() {}
    // Tells the screen, or the gadget that it is part of.
    void send(Message::Kind kind, int value = 0);
    // As in Generals, all four edges count.
    bool holds(ScreenPoint point) const {
        return ScreenRect{area_.left, area_.top, area_.right + 1, area_.bottom + 1}.contains(point);
    }

    Painter::Picture picture(int slot) const { return picture(state(), slot); }
    Painter::Picture picture(generals::State state, int slot) const;
    const generals::DrawSlot& slot(int slot) const { return draw_data_[state()][slot]; }
    const generals::DrawSlot& slot(generals::State state, int slot) const { return draw_data_[state][slot]; }
    const Placement& placement() const { return placement_; }

protected:
    Screen& screen() const { return screen_; }
    int pixels(int constant) const { return placement_.pixels(constant); }
    generals::State state() const;
    bool hilited() const;
    generals::TextColors text_colors() const { return text_colors_[state()]; }
    generals::TextColors text_colors(generals::State state) const { return text_colors_[state]; }
    ScreenRect image_area() const { return area_.moved(definition_.image_offset); }
    FontStyle font() const { return font_of(definition_, assets(), placement_); }
    Assets& assets() const;
    Fonts& fonts() const;
    TextBlock own_text() const;
    void draw_text_centred(Painter& painter) const;

    template <class T>
    void change(T& member, const T& value) {
        if (member != value) {
            member = value;
            changed();
        }
    }
    void changed() const;

    template <class Gadget>
    Gadget& add_part(generals::Part part, bool as_image, const auto&... more) {
        auto made = std::make_unique<Gadget>(Blueprint{screen_, placement_, this, definition_, part}, more...);
        Gadget& gadget = *made;
        gadget.status_ = {};
        gadget.status_.set(Status::enabled, has(Status::enabled));
        gadget.status_.set(Status::image, as_image);
        children_.push_back(std::move(made));
        return gadget;
    }
    // Called when its size or its children may have changed.
    virtual void arrange_parts() {}
    virtual void hear_part(const Message& /*message*/) {}

private:
    void shift(ScreenPoint by);

    Screen& screen_;
    const Placement& placement_;
    Widget* parent_;
    const generals::WindowDefinition& definition_;
    generals::Part part_;
    std::vector<std::unique_ptr<Widget>> children_;
    ScreenRect area_;
    generals::StatusSet status_;
    std::array<generals::DrawData, generals::states> draw_data_{};
    std::array<generals::TextColors, generals::states> text_colors_;
    std::string text_, tooltip_;
    bool selected_ = false, hilite_forced_ = false, dimmed_ = false;
};

} // namespace craterline::gui

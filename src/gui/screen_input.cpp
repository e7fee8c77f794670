#include <ranges>

#include "gui/screen.hpp"
#include "gui/widgets/entry_field.hpp"

namespace craterline::gui {
namespace {

Widget* descend(Widget& widget, ScreenPoint point, bool for_input) {
    if (widget.has(Status::hidden) || (for_input && !widget.has(Status::enabled)) || !widget.holds(point)) {
        return nullptr;
    }
    for (const auto& child : std::views::reverse(widget.children())) {
        if (Widget* found = descend(*child, point, for_input)) { return found; }
    }
    return &widget;
}

bool is_gadget(const Widget& widget) { return widget.definition().type != generals::WindowType::user; }

// The gadget that it is part of, or else itself.
Widget* owner_of(Widget* widget) {
    while (widget != nullptr && widget->is_part()) { widget = widget->parent(); }
    return widget;
}

} // namespace

Widget* Screen::widget_at(ScreenPoint point, bool for_input) const {
    std::vector<Widget*> roots = roots_from_bottom(true);
    if (popup_) { roots.push_back(popup_); }
    for (Widget* root : std::views::reverse(roots)) {
        if (Widget* found = descend(*root, point, for_input)) { return found; }
    }
    return nullptr;
}

void Screen::focus(Widget* widget) {
    if (widget == focused_ || (widget != nullptr && (widget->has(Status::no_focus) || !widget->is_usable()))) {
        return;
    }
    if (popup_ != nullptr && (widget == nullptr || !widget->lies_in(*popup_->parent()))) { popup_->show(false); }
    Widget* const before = std::exchange(focused_, widget);
    restart_blink();
    if (before) {
        if (before != grabbed_) { before->interrupt(); }
        before->send(Message::Kind::focus_change, 0);
    }
    if (focused_) { focused_->send(Message::Kind::focus_change, 1); }
}

void Screen::forget_unusable() {
    const auto is_lost = [](const Widget* widget) { return widget != nullptr && !widget->is_usable(); };
    if (is_lost(popup_)) { std::exchange(popup_, nullptr)->show(false); }
    if (is_lost(grabbed_)) { std::exchange(grabbed_, nullptr)->interrupt(); }
    if (is_lost(focused_)) { focus(nullptr); }
}

void Screen::pop_up(Widget& widget) {
    if (popup_ != nullptr && popup_ != &widget) { popup_->show(false); }
    popup_ = &widget;
}

// To the window and then its parents. Gives the one that dealt with it.
Widget* Screen::offer(Widget* first, const InputEvent& event) {
    for (Widget* widget = first; widget != nullptr; widget = widget->parent()) {
        const std::string& name = widget->is_part() ? std::string() : widget->definition().input_callback;
        const auto bound = callbacks.input.find(name);
        if ((bound != callbacks.input.end() && bound->second(*widget, event)) || widget->handle(event)) {
            return widget;
        }
        const bool blocks =
            name == "GameWinBlockInput" || (widget->has(Status::draggable) && event.presses(MouseButton::left));
        if (blocks && event.is_pointer()) { return widget; }
    }
    return nullptr;
}

void Screen::hover(std::optional<ScreenPoint> point) {
    pointer_ = point;
    Widget* now = point ? widget_at(*point) : nullptr;
    if (now != nullptr && now->has(Status::no_input)) { now = nullptr; }
    Widget* const before = std::exchange(hovered_, now);
    for (const auto& [widget, kind] :
         {std::pair{before, Message::Kind::mouse_leaving}, {now, Message::Kind::mouse_entering}}) {
        if (before == now || widget == nullptr || !is_gadget(*widget) || !widget->definition().tracks_mouse) {
            continue;
        }
        changed();
        widget->send(kind);
    }

    // A disabled button has a tooltip too: that is where a game says why.
    Widget* owner = point ? owner_of(widget_at(*point, false)) : nullptr;
    if (owner != nullptr &&
        (popup_ != nullptr ||
         (owner->tooltip().empty() && !callbacks.tooltip.contains(owner->definition().tooltip_callback)))) {
        owner = nullptr;
    }
    if (owner != tip_owner_) {
        changed();
        tip_owner_ = owner;
        tip_seconds_ = 0;
        tip_at_ = point.value_or(tip_at_);
    }
    if (!tip_is_due()) { tip_at_ = point.value_or(tip_at_); }
}

void Screen::drag(const InputEvent& event) {
    Widget& widget = *grabbed_;
    pointer_ = event.at;
    if (grab_button_ == MouseButton::left && widget.has(Status::draggable)) {
        const ScreenRect room =
            widget.parent() ? widget.parent()->area().clipped(ScreenRect::of(size_)) : ScreenRect::of(size_);
        const Size size = widget.area().size();
        const ScreenPoint wanted = event.at - grip_;
        widget.move_to(ScreenRect::at({std::max(std::min(wanted.x, room.right - size.width), room.left),
                                       std::max(std::min(wanted.y, room.bottom - size.height), room.top)},
                                      size));
    }
    offer(&widget, event);
    if (grab_button_ == MouseButton::left && is_gadget(widget)) { widget.send(Message::Kind::left_drag); }
}

bool Screen::press(const InputEvent& event) {
    Widget* const target = hovered_;
    if (popup_ != nullptr && (target == nullptr || !target->lies_in(*popup_->parent()))) {
        popup_->show(false);
        return true;
    }
    if (owner_of(focused_) != owner_of(target)) { focus(nullptr); }
    if (tip_is_due()) { changed(); }
    tip_seconds_ = 0;
    Widget* const handler = offer(target, event);
    // A handler may have closed its own page.
    if (handler != nullptr && hovered_ == target && handler->is_usable()) {
        grabbed_ = handler;
        grab_button_ = event.button;
        grip_ = event.at - handler->area().corner();
    }
    return handler != nullptr;
}

bool Screen::handle_pointer(const InputEvent& event) {
    if (grabbed_) {
        if (event.kind == InputEvent::Kind::move) { drag(event); }
        if (event.releases(grab_button_)) {
            offer(grabbed_, event);
            grabbed_ = nullptr;
            hover(event.at);
        }
        return true;
    }
    hover(event.kind == InputEvent::Kind::leave ? std::nullopt : std::optional(event.at));
    if (event.kind == InputEvent::Kind::press) { return press(event); }
    // A left release belongs to whatever took the press, which was not the GUI.
    return !event.releases(MouseButton::left) && offer(hovered_, event) != nullptr;
}

// In the file's order.
bool Screen::move_focus(int step) {
    std::vector<Widget*> stops;
    for (Widget* root : roots_from_bottom(true)) {
        root->for_each([&](Widget& widget) {
            if (widget.takes_focus() && widget.is_usable() && !widget.has(Status::no_focus) &&
                !widget.has(Status::no_input)) {
                stops.push_back(&widget);
            }
        });
    }
    if (stops.empty()) { return false; }
    const std::ptrdiff_t count = std::ssize(stops);
    const std::ptrdiff_t now = std::ranges::find(stops, focused_) - stops.begin();
    focus(stops[(now == count && step > 0 ? 0 : now + step + count) % count]);
    if (auto* entry = dynamic_cast<EntryField*>(focused_)) { entry->select_all(); }
    return true;
}

bool Screen::handle_key(const InputEvent& event) {
    const std::vector<Widget*> roots = roots_from_bottom(true);
    if (focused_ != nullptr &&
        std::ranges::none_of(roots, [&](const Widget* root) { return focused_->lies_in(*root); })) {
        focus(nullptr);
    }
    // An open list has the keys, even that of a combo box which takes no focus.
    if (popup_ != nullptr && focused_ == nullptr) { return offer(popup_->parent(), event) != nullptr; }
    if (offer(focused_ != nullptr || roots.empty() ? focused_ : roots.back(), event)) { return true; }
    if (event.presses(Key::tab) && !event.alt && !event.control) { return move_focus(event.shift ? -1 : 1); }
    if (!focused_) { return false; }
    if (event.presses(Key::down) || event.presses(Key::right)) { return move_focus(1); }
    return (event.presses(Key::up) || event.presses(Key::left)) && move_focus(-1);
}

bool Screen::handle(const InputEvent& event) {
    closed_.clear();
    if (event.kind == InputEvent::Kind::focus_lost) {
        if (grabbed_) { std::exchange(grabbed_, nullptr)->interrupt(); }
        if (focused_) { focused_->interrupt(); }
    }
    if (event.kind == InputEvent::Kind::focus_lost || event.kind == InputEvent::Kind::focus_gained) { return false; }
    const bool was_modal = has_modal();
    return (event.is_pointer() ? handle_pointer(event) : handle_key(event)) || was_modal;
}

} // namespace craterline::gui

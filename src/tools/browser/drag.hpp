#pragma once

#include <optional>
#include <utility>

#include "base/input.hpp"

namespace craterline::browse {

// Follows the pointer, and tells a drag from a click.
class Drag {
public:
    // How far the event asks to move what is shown: by dragging it, or with an arrow key.
    ScreenPoint follow(const InputEvent& event) {
        using Kind = InputEvent::Kind;
        const ScreenPoint last = pointer_.value_or(event.at);
        if (event.is_pointer()) { pointer_ = event.kind == Kind::leave ? std::nullopt : std::optional(event.at); }
        clicked_ = event.releases(MouseButton::left) && held_ && travel_ <= slack;
        if (event.kind == Kind::press) { travel_ = 0; }
        held_ = event.kind == Kind::press || (held_ && event.kind != Kind::release && event.kind != Kind::focus_lost);
        if (held_ && event.kind == Kind::move) {
            travel_ += std::abs(event.at.x - last.x) + std::abs(event.at.y - last.y);
            return event.at - last;
        }
        const auto pressed = [&](Key key) { return event.presses(key) ? key_step : 0; };
        return {pressed(Key::left) - pressed(Key::right), pressed(Key::up) - pressed(Key::down)};
    }

    // Whether the last event ended a click.
    bool clicked() const { return clicked_; }
    const std::optional<ScreenPoint>& pointer() const { return pointer_; }

private:
    static constexpr int slack = 4, key_step = 64;

    std::optional<ScreenPoint> pointer_;
    int travel_ = 0;
    bool held_ = false, clicked_ = false;
};

// How many steps in the event asks to zoom: by the wheel, or with + and -.
inline int zoom_steps(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::wheel) { return event.steps; }
    if (event.kind != InputEvent::Kind::key_down) { return 0; }
    return (event.symbol == '+' || event.symbol == '=' ? 1 : 0) - (event.symbol == '-' ? 1 : 0);
}

inline bool asks_to_fit(const InputEvent& event) {
    return event.kind == InputEvent::Kind::key_down && event.symbol == '0';
}

} // namespace craterline::browse

#pragma once

#include <string>

#include "base/coordinates.hpp"

namespace craterline {

// Keys that print nothing, and the space bar.
enum class Key : std::uint8_t {
    other,
    tab,
    enter,
    space,
    escape,
    backspace,
    erase,
    left,
    right,
    up,
    down,
    home,
    end,
    page_up,
    page_down,
    pause,
    f1,
    f2,
    f3,
    f4,
    f5,
    f6,
    f7,
    f8,
    f9,
    f10,
    f11,
    f12,
};

enum class MouseButton : std::uint8_t { left, middle, right };

// What a user does, with no window system in it. Positions are real pixels.
struct InputEvent {
    enum class Kind : std::uint8_t {
        move,
        leave,
        press,
        release,
        wheel,
        key_down,
        key_up,
        text,
        focus_gained,
        focus_lost
    };

    Kind kind = Kind::move;
    ScreenPoint at;
    ScreenPoint motion; // of a move, in points; it goes on while the pointer is held
    MouseButton button = MouseButton::left;
    int clicks = 1; // 2 for the second of a double click
    int steps = 0;  // of the wheel, away from the user

    Key key = Key::other;
    char32_t symbol = 0; // what is printed on the key, in lower case
    int place = 0;       // where it is, as its USB usage: the same on every keyboard layout
    bool repeated = false;
    bool shift = false, control = false, alt = false;
    std::string text; // typed, in UTF-8

    bool is_pointer() const { return kind <= Kind::wheel; }
    bool presses(MouseButton which) const { return kind == Kind::press && button == which; }
    bool releases(MouseButton which) const { return kind == Kind::release && button == which; }
    bool presses(Key which) const { return kind == Kind::key_down && key == which; }
};

// Of the key that a US keyboard has this letter on.
constexpr int place_of(char letter) { return 4 + letter - 'a'; }

} // namespace craterline

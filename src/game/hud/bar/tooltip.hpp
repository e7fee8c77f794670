#pragma once

#include "gui/screen.hpp"

namespace craterline {

// Any part may be empty.
struct Tip {
    std::string title;
    std::string price = {}, facts = {}, hint = {}, lack = {};

    friend bool operator==(const Tip&, const Tip&) = default;
};

// Tells of the button under the pointer, in one place that covers no button. The window gives its width and its bottom
// edge, and has its words as its text.
class Tooltip {
public:
    Tooltip(gui::Screen& screen, gui::Widget& window);
    Tooltip(const Tooltip&) = delete;
    Tooltip& operator=(const Tooltip&) = delete;
    ~Tooltip() { screen_.callbacks.draw.erase("Tooltip"); }

    // For each button in turn, and then `settle`.
    void offer(const gui::Widget& button, const std::function<Tip()>& describe) {
        if (screen_.hovered() == &button) { offered_ = describe(); }
    }
    void settle();

private:
    void draw(gui::Painter& painter) const;

    gui::Screen& screen_;
    gui::Widget& window_;
    Tip offered_, shown_;
};

} // namespace craterline

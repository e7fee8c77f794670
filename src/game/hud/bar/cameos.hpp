#pragma once

#include "gui/screen.hpp"

namespace craterline {

// A button's picture, and what is marked on it.
struct Cameo {
    std::string picture;
    std::string key = {}, count = {};                            // in its top left and its bottom right corner
    std::optional<int> health = {}, shields = {}, progress = {}; // percent
    bool is_current = false;

    friend bool operator==(const Cameo&, const Cameo&) = default;
};

// Draws the buttons whose DRAWCALLBACK is "Cameo". One with no IMAGE status is a box, with the picture in its middle.
class Cameos {
public:
    explicit Cameos(gui::Screen& screen);
    Cameos(const Cameos&) = delete;
    Cameos& operator=(const Cameos&) = delete;
    ~Cameos() { screen_.callbacks.draw.erase("Cameo"); }

    void show(gui::Widget& button, const Cameo& cameo);

private:
    void draw(const gui::Widget& button, gui::Painter& painter) const;
    void draw_labels(const gui::Widget& button, const Cameo& cameo, ScreenRect room, gui::Painter& painter) const;

    gui::Screen& screen_;
    std::map<const gui::Widget*, Cameo> shown_;
};

} // namespace craterline

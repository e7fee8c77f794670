#pragma once

#include "gui/hud_painter.hpp"
#include "view/renderer.hpp"

namespace craterline {

// A few lines at the top of the window, over whatever it shows, for a while.
class Notice {
public:
    void show(std::vector<std::string> lines);
    // True when it has just gone.
    bool pass(double seconds);
    bool is_shown() const { return !lines_.empty(); }
    void draw(Renderer& renderer, const RenderTarget& target) const;

private:
    std::vector<std::string> lines_;
    double age_ = 0;
};

} // namespace craterline

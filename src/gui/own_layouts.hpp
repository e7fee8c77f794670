#pragma once

#include "gui/screen.hpp"

// For the layouts that ship in `gui/` of the data, which a user may replace.
namespace craterline::gui {

constexpr Size own_canvas{1280, 720}; // that they are made for

Result<std::shared_ptr<const generals::Layout>> read_own_layout(const FileTree& files, const std::string& name);

// The zoom at which the canvas just fits.
double fitting_zoom(Size window);
// Each root keeps to its own edge or corner, at any size and shape of window.
void place_by_edges(Page& page, Size window, double zoom);

// A window that the program cannot do without. Throws when a layout of the user's lacks it.
template <class Gadget = Widget>
Gadget& needed(const Page& page, const std::string& name) {
    auto* found = page.find<Gadget>(name);
    if (!found) {
        throw std::runtime_error(
            error_in(page.layout().file, "the game needs a window named " + name + ", of its usual type").message());
    }
    return *found;
}

} // namespace craterline::gui

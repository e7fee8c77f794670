#pragma once

#include "gui/preview/layout_view.hpp"
#include "tools/browser/editor/window_drag.hpp"

namespace craterline::browse {

// The windows of a layout's view, numbered in the file's order: where they lie, and which of them show.
class ShownWindows {
public:
    // The user's choices of what to hide stay, if there are as many windows as before.
    void adopt(const gui::Page& page);
    void hide_as(const ShownWindows& other);

    std::size_t size() const { return windows_.size(); }
    gui::Widget& widget(std::size_t window) const { return *windows_[window].widget; }
    int depth(std::size_t window) const;
    // By the user, or else by the file. The file itself is not changed.
    bool is_hidden(std::size_t window) const { return windows_[window].starts_hidden != flipped_[window]; }
    void flip(std::size_t window) { flipped_[window] = !flipped_[window]; }
    // One that the file hides shows while it, or something in it, is selected.
    void show(std::optional<std::size_t> selected, bool alone);
    // The topmost that shows there, even outside its parent.
    std::optional<std::size_t> at(ScreenPoint point) const;

    // By a scheme or a tab control, whatever its SCREENRECT says.
    bool is_placed_elsewhere(std::size_t window) const { return windows_[window].is_placed_elsewhere; }
    // The screen, its parent and its siblings that show, in the units of its SCREENRECT.
    std::vector<ScreenRect> neighbours_of(std::size_t window) const;
    // Where a SCREENRECT would put it on the screen.
    ScreenRect area_for(std::size_t window, ScreenRect rect) const;
    // On the screen alone.
    void put(std::size_t window, ScreenRect rect, bool with_children);
    // The SCREENRECTs that do that in the file, where children's are not relative to their parent's.
    std::map<std::size_t, ScreenRect> rects_for(std::size_t window, ScreenRect rect, bool with_children) const;

private:
    struct Window {
        gui::Widget* widget;
        ScreenRect first_area;
        bool starts_hidden, is_placed_elsewhere;
    };

    std::vector<Window> windows_;
    std::vector<bool> flipped_;
};

} // namespace craterline::browse

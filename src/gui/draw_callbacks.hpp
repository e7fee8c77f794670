#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

// Draws a window as its DRAWCALLBACK says: by the program's function of that name, or else as Generals' own does.
// False when the name is neither.
bool draw_by_callback(const Screen& screen, const Widget& widget, Painter& painter);

// The frame of the BORDER flag.
void draw_border(const Assets& assets, const Widget& widget, Painter& painter);

} // namespace craterline::gui

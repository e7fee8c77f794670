#pragma once

#include "gui/screen.hpp"

namespace craterline::gui {

// Whether a scheme has anything to say to the layout, as it has to the command bar.
bool takes_scheme(const generals::Layout& layout);

bool is_placed_by_scheme(const generals::Layout& layout, const generals::WindowDefinition& window);

// Gives the windows the images and places that Generals' code takes from the scheme.
void apply_scheme(const generals::ControlBarScheme& scheme, Screen& screen, const Page& page);

} // namespace craterline::gui

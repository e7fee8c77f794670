#pragma once

#include <vector>

#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// A unit that is hurt or selected has one, except in an overview.
bool has_health_bar(const SeenUnit& unit, bool selected, Zoom zoom);

// Hanging from `below`, with its shields over its health. `factor` is screen pixels per map pixel.
void add_health_bar(const SeenUnit& unit, ScreenPoint below, double factor, std::vector<DrawItem>& items);
// Boxes of 3 map pixels, centred on `middle`, as many as fit in `most_width` map pixels.
void add_boxed_health_bar(const SeenUnit& unit, int most_width, ScreenPoint middle, double factor,
                          std::vector<DrawItem>& items);

} // namespace craterline

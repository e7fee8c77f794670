#pragma once

#include <vector>

#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// A unit that is hurt or selected has one, except in an overview.
bool has_health_bar(const SeenUnit& unit, bool selected, Zoom zoom);

// Below the unit's footprint, with its shields over its health.
void add_health_bar(const SeenUnit& unit, const Camera& camera, std::vector<DrawItem>& items);

} // namespace craterline

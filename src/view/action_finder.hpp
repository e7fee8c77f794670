#pragma once

#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// The view in which most is happening: fights first, then movement, then bases.
Camera camera_on_action(const Snapshot& seen, Zoom zoom, Size size);

} // namespace craterline

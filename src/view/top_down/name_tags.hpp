#pragma once

#include "scene/snapshot.hpp"
#include "view/camera.hpp"

namespace craterline {

// Text under units: their own labels, and if asked the names of the others' types, as many as have room. Which those
// are does not depend on where the camera is.
std::vector<Shape> name_tags(const Snapshot& seen, Zoom zoom, bool names_all);

} // namespace craterline

#pragma once

#include "model/model.hpp"

namespace craterline::models {

// As glTF 2.0 defines them. Before the first key and after the last, a track holds still.
vec4 value_at(const NodeTrack& track, float second);
mat4 transform_of(const NodePose& node);

} // namespace craterline::models

#pragma once

#include "model/pose.hpp"

namespace craterline::models {

// Builds, damages or destroys a pose, as the clip's `make` asks. `time` runs from 0 to 1.
void apply_effect(const Model& model, const AnimationClip& clip, float time, ModelPose& pose);

} // namespace craterline::models

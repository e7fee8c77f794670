#pragma once

#include "model/eye_level.hpp"
#include "model/pose.hpp"

namespace craterline::models {

// One of the images that a clip is drawn from.
struct BakedLayer {
    std::string_view suffix; // of the file's name
    bool turret = false;
    bool shadow = false;
};

// Front first.
std::vector<BakedLayer> layers_of(const Model& model, const AnimationClip& clip, View view);
// What the layer shows of a step. A shadow's pose leaves out all that cannot change it, so that more poses are equal.
ModelPose pose_for(const Model& model, const AnimationClip& clip, int step, const BakedLayer& layer);

} // namespace craterline::models

#include "models/layers.hpp"

#include <functional>

namespace craterline::models {
namespace {

// A clip with one direction has no heading for a turret to differ from, unless the model never turns at all.
bool has_own_turret(const Model& model, const AnimationClip& clip) {
    return std::ranges::any_of(model.joints, &Joint::turret) && (clip.directions > 1 || (clip.loops && !model.turns));
}

} // namespace

std::vector<BakedLayer> layers_of(const Model& model, const AnimationClip& clip, View view) {
    std::vector<BakedLayer> layers{{""}, {"_shadow", false, true}};
    if (has_own_turret(model, clip)) {
        layers.insert(layers.begin(), {"_turret", true});
        layers.push_back({"_turret_shadow", true, true});
    }
    if (view == View::eye_level) { std::erase_if(layers, std::mem_fn(&BakedLayer::shadow)); }
    return layers;
}

ModelPose pose_for(const Model& model, const AnimationClip& clip, int step, const BakedLayer& layer) {
    ModelPose pose = pose_at(model, clip, step);
    if (has_own_turret(model, clip)) {
        std::erase_if(pose.pieces, [&](const Piece& piece) { return piece.turret != layer.turret; });
    }
    if (layer.shadow) {
        std::erase_if(pose.pieces, [](const Piece& piece) { return !piece.part->material->shadow; });
    }
    for (Piece& piece : pose.pieces) {
        if (layer.shadow) { piece = {.part = piece.part, .transform = piece.transform}; }
    }
    // Where it overlaps the hull's shadow, the two multiply.
    if (layer.shadow && layer.turret) { pose.opacity *= 0.65F; }
    return pose;
}

} // namespace craterline::models

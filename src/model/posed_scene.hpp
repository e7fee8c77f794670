#pragma once

#include <deque>

#include "model/pose.hpp"

namespace craterline::models {

// A pose as the renderer takes it, with its skins bent. The model outlives it.
class PosedScene {
public:
    PosedScene(const ModelPose& pose, float ground);
    PosedScene(const PosedScene&) = delete;
    PosedScene& operator=(const PosedScene&) = delete;

    // For each of the model's parts, as `measure_at_rest` gives it. That must outlive this.
    void use_openness(const Model& model, std::span<const Openness> at_rest);
    // For a pose that is too far from rest for that.
    void measure_openness();

    const MeshScene& scene() const { return scene_; }

private:
    friend std::vector<Openness> measure_at_rest(const Model& model);

    MeshScene scene_;
    std::vector<const Part*> parts_; // of each instance
    std::deque<Mesh> skinned_;
    std::vector<Openness> openness_;
};

// Once for a model, and good for all its poses but those that build or wreck it. A turret and its hull turn against one
// another, so neither hides the sky from the other.
std::vector<Openness> measure_at_rest(const Model& model);

} // namespace craterline::models

#pragma once

#include "draw/mesh/mesh_scene.hpp"
#include "model/model.hpp"

namespace craterline::models {

// A part as it stands at one moment. It points into its model.
struct Piece {
    const Part* part = nullptr;
    std::uint32_t seed = 0;
    mat4 transform{1};
    bool turret = false;
    bool is_hidden = false; // only in the rest pose
    SurfaceState state;
    std::vector<mat4> bones; // of its skin; they apply before `transform`

    friend bool operator==(const Piece&, const Piece&) = default;
};

struct ModelPose {
    std::vector<Piece> pieces;
    float opacity = 1;

    friend bool operator==(const ModelPose&, const ModelPose&) = default;
};

// A curve through evenly spaced keys, which never overshoots them. `time` runs from 0 to 1; a loop returns to its first
// key at 1.
float value_at(std::span<const float> keys, float time, bool loops);

// `step` may lie between two.
ModelPose pose_at(const Model& model, const AnimationClip& clip, float step);
// With every part, in the model's order.
ModelPose rest_pose(const Model& model);
vec3 place_of_joint(const Model& model, std::size_t joint);
// Linear blend skinning.
mat4 blend_of(const Skin::Influence& influence, std::span<const mat4> bones);

// The second is quicker, and may be larger.
Bounds bounds_of(const Piece& piece);
Bounds box_around(const Piece& piece);

// Whether every step has finite numbers, and keeps within `longest_length` of the origin but for what its effect does.
bool is_within_reach(const Model& model, const AnimationClip& clip);

} // namespace craterline::models

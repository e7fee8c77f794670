#pragma once

#include "model/model.hpp"

namespace craterline::models {

// A part as it stands at one moment. It points into its model.
struct Piece {
    const Part* part = nullptr;
    std::uint32_t seed = 0;
    mat4 transform{1};
    bool turret = false;
    float glow = 1;   // multiplies the material's
    float scroll = 0; // pattern cells that treads have run
    float scorch = 0; // soot and embers
    float bare = 0;   // unpainted
    float raw = 0;    // wet and red
    float charge = 0; // made of light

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

ModelPose pose_at(const Model& model, const AnimationClip& clip, int step);
Bounds bounds_of(const Piece& piece);

} // namespace craterline::models

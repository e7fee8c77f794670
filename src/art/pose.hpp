#pragma once

#include "art/sprite_set.hpp"
#include "scene/snapshot.hpp"

// A pose is a pure function of what is seen. Nothing counts drawn frames, so seeking gives what playing gives.
namespace craterline {

constexpr float damaged_below = 0.5F; // of its health

struct Pose {
    const Clip* clip = nullptr; // null once there is nothing left to show
    int step = 0;
    float warp = 0;    // how much of it has yet to warp in, from 0 to 1
    float between = 0; // how far on towards the next step
};

// Units that start on the same tick, as they do in a feed that skips ticks, would otherwise fire as one.
inline float attack_age(const SeenUnit& unit) { return unit.action_age - static_cast<float>((unit.id & 7) * 3 % 8); }

Pose pose_of(const SeenUnit& unit, const SpriteSet& sprites);
Pose effect_pose(const SpriteSet& sprites, float age, bool loops);

} // namespace craterline

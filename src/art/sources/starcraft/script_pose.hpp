#pragma once

#include "art/art_set.hpp"
#include "art/sources/starcraft/install.hpp"
#include "scene/snapshot.hpp"

// Which of StarCraft's animations shows what a unit is doing. It is as pure as a pose.
namespace craterline {

// Where in which reel.
struct ScriptPose {
    const starcraft::Keyframe* body = nullptr;
    const starcraft::Keyframe* turret = nullptr;
    float warp = 0; // how much of it has yet to warp in, from 0 to 1
};

// The look is installed. `bearing` is the way that the viewer faces, in degrees; from above that is north.
ScriptPose script_pose_of(const SeenUnit& unit, const TypeArt& look, starcraft::Install& install, float bearing);
// Of one whose sprite the install's tables have.
const starcraft::Keyframe& script_pose_of(const Decoration& decoration, double time, starcraft::Install& install);

} // namespace craterline

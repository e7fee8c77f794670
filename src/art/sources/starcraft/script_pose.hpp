#pragma once

#include "art/sources/art_source.hpp"
#include "art/sources/starcraft/install.hpp"
#include "scene/snapshot.hpp"

// Which of StarCraft's animations shows what a unit is doing. It is as pure as a pose.
namespace craterline::starcraft {

// Where in which animation.
struct ScriptPose {
    const Keyframe* body = nullptr;
    const Keyframe* turret = nullptr;
    float warp = 0; // how much of it has yet to warp in, from 0 to 1
};

// The install has the type. `bearing` is the way that the viewer faces, in degrees; from above that is north.
ScriptPose script_pose_of(const SeenUnit& unit, const TypeArt& type_art, Install& install, float bearing);
// Of one whose sprite the install's tables have.
const Keyframe& script_pose_of(const Decoration& decoration, double time, Install& install);

} // namespace craterline::starcraft

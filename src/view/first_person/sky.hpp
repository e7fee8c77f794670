#pragma once

#include "base/error.hpp"
#include "draw/solid/solid_scene.hpp"
#include "files/file_tree.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// A mood's sky and light, by ground/skies.toml. It has no noise yet.
Result<solid::Atmosphere> read_atmosphere(Mood mood, const FileTree& data);
// Moves its clouds and its water.
void set_time(solid::Atmosphere& air, double ticks);

} // namespace craterline

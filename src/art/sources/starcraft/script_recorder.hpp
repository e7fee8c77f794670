#pragma once

#include "art/sources/starcraft/script_runner.hpp"

namespace craterline::starcraft {

// Brings a new runner to where the cue starts, and records it from there until it repeats.
Keyframes record_animation(ScriptRunner& runner, const AnimationRequest& request);

} // namespace craterline::starcraft

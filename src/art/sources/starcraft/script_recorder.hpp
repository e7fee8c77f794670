#pragma once

#include "art/sources/starcraft/script_runner.hpp"

namespace craterline::starcraft {

// Brings a new runner to where the cue starts, and records it from there until it repeats.
Reel film(ScriptRunner& runner, const Cue& cue);

} // namespace craterline::starcraft

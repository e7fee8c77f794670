#pragma once

#include "io/recording/recorder.hpp"

namespace craterline {

// Records the ticks from `first` to `last`, as far as the game has them. They show what they show in the whole game,
// since a frame holds all the scars and memories so far. False if it has none of them.
Result<bool> record_clip(Playback& game, Tick first, Tick last, Recorder& recorder);

} // namespace craterline

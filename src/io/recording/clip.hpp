#pragma once

#include "io/recording/recorder.hpp"

namespace craterline {

// Records the ticks from `first` to `last`, as far as the game has them. They show what they show in the whole game,
// since a frame holds all the scars and memories so far. False if it has none of them.
Result<bool> record_clip(Playback& game, Tick first, Tick last, Recorder& recorder);

// The same as a whole recording in memory. With a player, it holds only their Knowledge. Fails if it has no tick.
Result<ByteBuffer> clip_in_memory(const std::string& name, Playback& game, Tick first, Tick last,
                                  std::optional<PlayerId> player);

Error no_tick_in_range(const std::string& name, const Playback& game, Tick first);

} // namespace craterline

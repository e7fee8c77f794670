#pragma once

#include "io/recording/recorder.hpp"

namespace craterline {

// Records the ticks from `first` to `last`, as far as the game has them. They show what they show in the whole game,
// since a frame holds all the scars and memories so far. False if it has none of them.
Result<bool> record_clip(Playback& game, Tick first, Tick last, Recorder& recorder);

// The same as a whole recording in memory. Fails if it has no tick. With a player, it holds only their Knowledge, and
// the game is played twice.
Result<ByteBuffer> clip_in_memory(const std::string& name, Playback& game, Tick first, Tick last,
                                  std::optional<PlayerId> player);

Error no_tick_in_range(const std::string& name, const Playback& game, Tick first);

} // namespace craterline

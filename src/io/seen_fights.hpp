#pragma once

#include <chrono>

#include "io/recording/recording_playback.hpp"

namespace craterline {

// The fights of a game as one player saw them. A recording's own timeline has everyone's, so this plays a copy of it.
class SeenFights {
public:
    SeenFights(const RecordingPlayback& game, PlayerId player);

    // It starts with the game's, and ends where the survey has come to.
    const Timeline& timeline() const { return timeline_; }
    bool is_behind(const Timeline& whole) const { return !is_stuck_ && next_sample_ <= whole.last(); }
    void survey(std::chrono::steady_clock::duration at_most);

private:
    RecordingPlayback game_;
    PlayerId player_;
    Timeline timeline_;
    Tick next_sample_;
    bool is_stuck_ = false; // at damage, which playing the game itself reports
};

} // namespace craterline

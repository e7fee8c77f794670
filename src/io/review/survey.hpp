#pragma once

#include <chrono>

#include "io/recording/recording_playback.hpp"
#include "io/review/chronicle.hpp"

namespace craterline {

// Plays a copy of a recording through one viewer's eyes, a little at a time, so that the game itself stays where it is.
class Survey {
public:
    enum class Pace : std::uint8_t { sampled, every_tick }; // the fights are the same

    Survey(const RecordingPlayback& game, std::optional<PlayerId> viewer, Pace pace = Pace::sampled);

    // These two start with the game, and end where the survey has come to.
    const Chronicle& chronicle() const { return chronicle_; }
    // Only through a player's eyes, since the recording's own has everyone's fighting.
    const Timeline& timeline() const { return timeline_; }

    bool has_reached(Tick tick) const { return fault_ || noted_ >= tick; }
    // The damage that it has stopped at.
    const std::optional<Error>& fault() const { return fault_; }
    void go_on(Tick until, std::chrono::steady_clock::duration at_most = std::chrono::hours(24));

private:
    Tick next_due() const;

    RecordingPlayback game_;
    std::optional<PlayerId> viewer_;
    Tick step_;
    Chronicle chronicle_;
    Timeline timeline_;
    Tick noted_ = -1;
    std::optional<Error> fault_;
};

} // namespace craterline

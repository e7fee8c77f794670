#pragma once

#include <deque>

#include "io/recording/recording_playback.hpp"

namespace craterline {

// Where one viewer has lately seen a unit. It plays a copy of the recording, so that a seek gives the same as playing.
class Trail {
public:
    Trail(const RecordingPlayback& game, UnitId unit, std::optional<PlayerId> viewer)
        : game_(game.file(), game.setting()), unit_(unit), viewer_(viewer) {}

    bool is_of(UnitId unit, std::optional<PlayerId> viewer) const { return unit == unit_ && viewer == viewer_; }
    // Adds it to the shapes. It breaks where the unit was out of sight.
    void show_in(Snapshot& seen);

private:
    struct Mark {
        Tick tick = 0;
        std::optional<MapPosition> at;
    };
    void mark_until(Tick tick);

    RecordingPlayback game_;
    UnitId unit_;
    std::optional<PlayerId> viewer_;
    std::deque<Mark> marks_;
};

} // namespace craterline

#pragma once

#include <functional>
#include <memory>

#include "io/feed/line_reader.hpp"
#include "io/timeline.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

class RecordingPlayback;

// A game that can be played to a tick.
class Playback {
public:
    Playback() = default;
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    virtual ~Playback() = default;

    // The ground alone, until it has been played to the first tick.
    virtual const Frame& frame() const = 0;
    const Setting& setting() const { return frame().setting; }

    // To the last frame that is no later than `time`, and at least to the first. A fault leaves the last good frame.
    Result<void> play_to(double time, Waiting waiting = Waiting::block) { return play(time, waiting); }
    Result<void> play_to_end() { return play_to(limits::last_tick); }
    Result<void> play_next() { return play_to(next_tick().value_or(frame().tick)); }

    virtual std::optional<Tick> first_tick() const = 0;
    // Of the frame after this one, if that is known.
    virtual std::optional<Tick> next_tick() const = 0;
    // Rises whenever the frame changes.
    virtual std::size_t changes() const = 0;
    // Whether this is the last frame that there will be.
    virtual bool ended() const = 0;

    // Null unless it can be played backwards too.
    virtual const Timeline* timeline() const { return nullptr; }
    // What the timeline is read from, once there is any of it.
    virtual const RecordingPlayback* recording() const { return nullptr; }
    // Whether it could use spare time to learn more of its timeline, which `read_ahead` then does for a moment.
    virtual bool can_read_ahead() const { return false; }
    virtual void read_ahead() {}

private:
    virtual Result<void> play(double time, Waiting waiting) = 0;
};

// Plays a game to its end, and visits each type of unit and effect when it first shows.
Result<void> for_each_type(Playback& game, const std::function<void(const UnitTraits&)>& visit);

// For going through a game at every `interval` ticks: one interval, or as many as pass over a long gap between frames.
inline Tick ticks_to_next_sample(const Playback& game, Tick tick, Tick interval) {
    constexpr Tick long_gap = 100 * longest_animation;
    const Tick gap = game.next_tick().value_or(tick) - tick;
    return tick - game.frame().tick < long_gap || gap < interval ? interval : gap / interval * interval;
}

} // namespace craterline

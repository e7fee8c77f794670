#pragma once

#include "io/playback.hpp"

namespace craterline {

// Turns real time into a game's. It never runs ahead of a live feed, and stops soon after the last tick.
class GameClock {
public:
    GameClock(Playback& playback, double time, double speed) : playback_(playback), time_(time), speed_(speed) {}

    Result<void> pass(double seconds);

    // Within what the timeline has.
    Result<void> go_to(double time);

    void pause() { paused_ = true; }
    void toggle_pause() { paused_ = !paused_; }
    // Doubles or halves it, from a quarter to sixteen times.
    void change_speed(int steps);

    double time() const { return time_; }
    double speed() const { return speed_; }
    bool paused() const { return paused_; }
    bool waiting() const { return !playback_.next_tick() && !playback_.ended(); }
    bool finished() const { return playback_.ended() && time_ >= playback_.frame().tick + longest_animation; }

private:
    Playback& playback_;
    double time_;
    double speed_;
    bool paused_ = false;
};

} // namespace craterline

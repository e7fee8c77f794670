#pragma once

#include <memory>

#include "io/line_reader.hpp"
#include "scene/snapshot.hpp"
#include "scene/world.hpp"

namespace craterline {

// Where a game's ticks come from. They do not fall.
class TickSource {
public:
    TickSource() = default;
    TickSource(const TickSource&) = delete;
    TickSource& operator=(const TickSource&) = delete;
    virtual ~TickSource() = default;

    // None at the end, and when polling finds nothing yet.
    virtual Result<std::optional<TickReport>> next(Waiting waiting) = 0;
    virtual bool ended() const = 0;
};

// A game played forwards, one report behind its source so that units can be drawn on their way to the next.
class Playback {
public:
    // Shows the ground alone until it has been played to the first tick.
    Playback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep = {});

    const Frame& frame() const { return world_.frame(); }
    const Setting& setting() const { return frame().setting; }

    // Takes in every tick up to `time`, and always the first.
    Result<void> play_to(double time, Waiting waiting = Waiting::block);
    Result<void> play_to_end() { return play_to(limits::last_tick); }

    std::optional<Tick> first_tick() const { return first_tick_; }
    std::size_t reports_taken() const { return reports_taken_; }
    bool knows_next_tick() const { return next_.has_value(); }
    bool ended() const { return !next_ && source_->ended(); }

private:
    World world_;
    std::unique_ptr<TickSource> source_;
    std::optional<TickReport> next_;
    std::optional<Tick> first_tick_;
    std::size_t reports_taken_ = 0;
};

} // namespace craterline

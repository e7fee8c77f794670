#pragma once

#include <chrono>

#include "io/playback.hpp"
#include "scene/world.hpp"

namespace craterline {

// Where a game's ticks come from. They do not fall, and a fault is given again on every later call.
class TickSource {
public:
    TickSource() = default;
    TickSource(const TickSource&) = delete;
    TickSource& operator=(const TickSource&) = delete;
    virtual ~TickSource() = default;

    // None at the end, and when nothing comes within the wait.
    virtual Result<std::optional<TickReport>> next(Waiting waiting) = 0;
    virtual bool ended() const = 0;
};

// A game played forwards, far enough behind its source that units can be drawn on their way.
class ReportPlayback final : public Playback {
public:
    ReportPlayback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep = {});

    const Frame& frame() const override { return world_.frame(); }
    std::optional<Tick> first_tick() const override { return first_tick_; }
    std::optional<Tick> next_tick() const override { return holds_back_ ? std::nullopt : world_.next_tick(); }
    std::size_t changes() const override { return changes_; }
    bool ended() const override { return !world_.next_tick() && source_->ended(); }

private:
    using Clock = std::chrono::steady_clock;
    Result<void> play(double time, Waiting waiting) override;
    bool needs_more(Waiting waiting);
    void read_ahead_of_frame(Waiting waiting);

    World world_;
    std::unique_ptr<TickSource> source_;
    std::optional<Error> fault_; // given once all that came before it has been played
    std::optional<Tick> first_tick_;
    std::optional<Clock::time_point> awaited_since_;
    bool holds_back_ = false;
    std::size_t changes_ = 0;
};

} // namespace craterline

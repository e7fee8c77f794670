#pragma once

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

// A game played forwards, one report behind its source so that units can be drawn on their way to the next.
class ReportPlayback final : public Playback {
public:
    ReportPlayback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep = {});

    const Frame& frame() const override { return world_.frame(); }
    std::optional<Tick> first_tick() const override { return first_tick_; }
    std::optional<Tick> next_tick() const override { return next_ ? std::optional(next_->tick) : std::nullopt; }
    std::size_t changes() const override { return changes_; }
    bool ended() const override { return !next_ && source_->ended(); }

private:
    Result<void> play(double time, Waiting waiting) override;

    World world_;
    std::unique_ptr<TickSource> source_;
    std::optional<TickReport> next_;
    std::optional<Tick> first_tick_;
    bool knows_end_ = false;
    std::size_t changes_ = 0;
};

} // namespace craterline

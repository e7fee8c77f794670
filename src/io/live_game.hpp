#pragma once

#include <chrono>
#include <functional>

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

// A game played forwards from its reports, which it takes from a source or is handed one by one. It stays far enough
// behind them that units can be drawn on their way.
class LiveGame final : public Playback {
public:
    // `source` is null for one that is handed its reports.
    LiveGame(Setting setting, std::unique_ptr<TickSource> source, std::vector<TilePoint> creep = {});

    const Frame& frame() const override { return world_->frame(); }
    std::optional<Tick> first_tick() const override { return first_tick_; }
    std::optional<Tick> next_tick() const override { return holds_back_ ? std::nullopt : world_->next_tick(); }
    std::size_t changes() const override { return changes_; }
    bool ended() const override { return !world_->next_tick() && source_ && source_->ended(); }

    // Of all the reports that it has.
    Tick last_tick() const { return world_->last_tick(); }
    // Its tick is no earlier than the last.
    void submit(TickReport report);
    // To the frame that has been played to.
    void add(const Scar& scar);
    // To before its first tick.
    void reset();

    // Hears each frame as the game leaves it, since only then is it known where its units went.
    std::function<void(const Frame&)> on_whole_frame;

private:
    using Clock = std::chrono::steady_clock;

    Result<void> play(double time, Waiting waiting) override;
    void advance();
    bool needs_more(Waiting waiting);
    void read_ahead_of_frame(Waiting waiting);

    Setting first_setting_;
    std::vector<TilePoint> first_creep_;
    std::optional<World> world_;
    std::unique_ptr<TickSource> source_;
    std::optional<Error> fault_; // given once all that came before it has been played
    std::optional<Tick> first_tick_;
    std::optional<Clock::time_point> awaited_since_;
    bool holds_back_ = false;
    std::size_t changes_ = 0;
};

} // namespace craterline

#pragma once

#include "io/recording/file_recorder.hpp"
#include "scene/world.hpp"

namespace craterline {

class FeedJson;

// A game whose ticks are handed over one by one. The newest is held back until it is asked for, so that units can first
// be drawn on their way to it.
class LiveGame {
public:
    LiveGame(Setting setting, std::vector<TilePoint> creep, const Warn& warn);
    ~LiveGame();

    const Frame& frame() const { return world_->frame(); }
    std::optional<Tick> first_tick() const { return first_tick_; }
    Tick last_tick() const { return world_->last_tick(); }

    // A line of a feed.
    Result<TickReport> parse(std::string_view line);
    void warn_once(const std::string& cause);
    // Its tick is no earlier than the last.
    void submit(TickReport report);
    void play_to(double time);
    // To the frame that has been played to.
    void add(const Scar& scar);
    // It must not be recording.
    void reset();

    // One that is running ends once the new file is open. A fault in writing is warned of at once, and given when the
    // recording ends.
    Result<void> start_recording(const std::filesystem::path& path);
    Result<void> end_recording();

private:
    void play_next();
    bool is_recording();
    void record();

    Setting setting_;
    std::vector<TilePoint> creep_;
    std::optional<World> world_;
    std::optional<Tick> first_tick_;
    std::unique_ptr<FeedJson> json_;
    std::size_t lines_ = 0;
    std::unique_ptr<FileRecorder> recording_;
    Warn warn_;
    bool recording_failed_ = false;
};

} // namespace craterline

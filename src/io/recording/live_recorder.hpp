#pragma once

#include "io/live_game.hpp"
#include "io/recording/file_recorder.hpp"

namespace craterline {

// Records a game that is handed its reports, while it is being played.
class LiveRecorder {
public:
    LiveRecorder(LiveGame& game, Warn warn) : game_(game), warn_(std::move(warn)) {}
    LiveRecorder(const LiveRecorder&) = delete;
    LiveRecorder& operator=(const LiveRecorder&) = delete;
    ~LiveRecorder() { game_.on_whole_frame = nullptr; }

    // One that is running ends once the new file is open. A fault in writing is warned of at once, and given when the
    // recording ends.
    Result<void> start(const std::filesystem::path& path);
    Result<void> end();
    // The latest recording, with all that the game has had written to it. None if there has been none.
    Result<std::optional<std::filesystem::path>> so_far();
    void forget() { latest_.reset(); }

private:
    bool is_recording();
    void record(const Frame& frame);

    LiveGame& game_;
    Warn warn_;
    std::unique_ptr<FileRecorder> file_;
    std::optional<std::filesystem::path> latest_;
    bool has_failed_ = false;
};

} // namespace craterline

#include "io/recording/live_recorder.hpp"

namespace craterline {

// A forked worker goes on with its copy of the game, and leaves the recording to its parent.
bool LiveRecorder::is_recording() {
    if (file_ && file_->file().is_inherited()) { file_.reset(); }
    return file_ != nullptr;
}

void LiveRecorder::record(const Frame& frame) {
    if (!is_recording()) { return; }
    const Result<void> added = file_->recorder().add(frame);
    if (!added && !std::exchange(has_failed_, true)) { warn_(added.error()); }
}

Result<void> LiveRecorder::start(const std::filesystem::path& path) {
    // Or it would be refused as a second writer of its own file.
    if (is_recording() && file_->file().is_at(path)) { CRL_TRY(end()); }
    CRL_TRY(std::unique_ptr<FileRecorder> file, FileRecorder::create(path, game_.setting()));
    CRL_TRY(end());
    file_ = std::move(file);
    latest_ = os::target_of(path);
    has_failed_ = false;
    game_.on_whole_frame = [this](const Frame& frame) { record(frame); };
    return {};
}

Result<std::optional<std::filesystem::path>> LiveRecorder::so_far() {
    if (!game_.first_tick()) { return std::nullopt; }
    if (!is_recording()) { return latest_; }
    record(game_.frame());
    CRL_TRY(file_->recorder().flush());
    return latest_;
}

Result<void> LiveRecorder::end() {
    if (!is_recording()) { return {}; }
    CRL_TRY(game_.play_to(game_.last_tick()));
    if (game_.first_tick()) { record(game_.frame()); }
    game_.on_whole_frame = nullptr;
    return std::exchange(file_, nullptr)->finish();
}

} // namespace craterline

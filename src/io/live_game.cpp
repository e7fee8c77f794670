#include "io/live_game.hpp"

#include <fmt/core.h>

#include "io/feed/feed_json.hpp"
#include "io/feed/feed_tick.hpp"

namespace craterline {

LiveGame::LiveGame(Setting setting, std::vector<TilePoint> creep, const Warn& warn)
    : setting_(std::move(setting)),
      creep_(std::move(creep)),
      json_(std::make_unique<FeedJson>("frame", warn)),
      warn_(warn) {
    reset();
}

LiveGame::~LiveGame() = default;

void LiveGame::reset() {
    first_tick_.reset();
    world_.emplace(setting_, creep_);
}

Result<TickReport> LiveGame::parse(std::string_view line) {
    if (line.size() > limits::feed_line_bytes) {
        return fail(error_in("frame", fmt::format("the line is longer than a feed's limit of {} MiB",
                                                  limits::feed_line_bytes / limits::mebibyte)));
    }
    const std::optional<FeedValue> value = json_->parse(line, ++lines_);
    TickReport report = value ? read_feed_tick(*value, setting_) : TickReport();
    if (json_->error()) { return fail(*json_->error()); }
    return report;
}

void LiveGame::warn_once(const std::string& cause) { json_->warn_once(cause); }

void LiveGame::submit(TickReport report) {
    // Events that nobody has asked to see wait for the units that follow them, which then glide through.
    while (report.tick > last_tick() && world_->next_tick() && !world_->awaits_units()) { play_next(); }
    world_->expect(std::move(report));
}

void LiveGame::play_next() {
    if (*world_->next_tick() > frame().tick) { record(); }
    first_tick_ = first_tick_.value_or(*world_->next_tick());
    world_->play_next();
}

void LiveGame::play_to(double time) {
    while (world_->next_tick() && (!first_tick_ || *world_->next_tick() <= time)) { play_next(); }
    world_->look_ahead();
}

void LiveGame::add(const Scar& scar) { world_->advance({.tick = frame().tick, .scars = {scar}}); }

// A forked worker goes on with its copy of the game, and leaves the recording to its parent.
bool LiveGame::is_recording() {
    if (recording_ && recording_->file().is_inherited()) { recording_.reset(); }
    return recording_ != nullptr;
}

// A frame is whole only once the next is known.
void LiveGame::record() {
    if (!is_recording() || !first_tick_) { return; }
    world_->look_ahead();
    const Result<void> added = recording_->recorder().add(frame());
    if (!added && !std::exchange(recording_failed_, true)) { warn_(added.error()); }
}

Result<void> LiveGame::start_recording(const std::filesystem::path& path) {
    // Or it would be refused as a second writer of its own file.
    if (is_recording() && recording_->file().is_at(path)) { CRL_TRY(end_recording()); }
    CRL_TRY(std::unique_ptr<FileRecorder> file, FileRecorder::create(path, setting_));
    CRL_TRY(end_recording());
    recording_ = std::move(file);
    recording_failed_ = false;
    return {};
}

Result<void> LiveGame::end_recording() {
    if (!is_recording()) { return {}; }
    play_to(last_tick());
    record();
    return std::exchange(recording_, nullptr)->finish();
}

} // namespace craterline

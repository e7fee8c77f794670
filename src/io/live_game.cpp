#include "io/live_game.hpp"

#include <fmt/core.h>

#include "io/feed_json.hpp"
#include "io/feed_tick.hpp"
#include "io/tick_merge.hpp"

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
    held_.reset();
    first_tick_.reset();
    TickReport ground;
    for (const TilePoint tile : creep_) { ground.creep.push_back({tile, 1}); }
    world_.emplace(setting_).advance(ground);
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

void LiveGame::submit(TickReport report) {
    if (held_ && held_->tick == report.tick) {
        merge(*held_, report);
    } else {
        play_to(last_tick());
        held_ = std::move(report);
    }
    has_looked_ahead_ = false;
}

void LiveGame::play_to(double time) {
    if (!held_) { return; }
    // Not on submitting: a part of a tick that lists no units would stop them all, and start their clips anew.
    if (first_tick_ && held_->tick > frame().tick && !std::exchange(has_looked_ahead_, true)) {
        world_->look_ahead(&*held_);
    }
    if (first_tick_ && held_->tick > time) { return; }
    if (held_->tick > frame().tick) { record(); }
    first_tick_ = first_tick_.value_or(held_->tick);
    world_->advance(*held_);
    held_.reset();
}

void LiveGame::add(const Scar& scar) {
    world_->advance({.tick = frame().tick, .scars = {scar}});
    has_looked_ahead_ = false;
}

// A frame is whole only once the next is known.
void LiveGame::record() {
    if (!recording_ || !first_tick_) { return; }
    const Result<void> added = recording_->recorder().add(frame());
    if (!added && !std::exchange(recording_failed_, true)) { warn_(added.error()); }
}

Result<void> LiveGame::start_recording(const std::filesystem::path& path) {
    Result<std::unique_ptr<FileRecorder>> file = FileRecorder::create(path, setting_);
    if (!file) { return fail(file.error()); }
    if (Result<void> ended = end_recording(); !ended) { return ended; }
    recording_ = std::move(*file);
    recording_failed_ = false;
    return {};
}

Result<void> LiveGame::end_recording() {
    if (!recording_) { return {}; }
    play_to(last_tick());
    record();
    return std::exchange(recording_, nullptr)->finish();
}

} // namespace craterline

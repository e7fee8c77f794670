#include "game/running_game.hpp"

namespace craterline {

RunningGame::RunningGame(LinkedGame game, std::filesystem::path recording, Warn warn)
    : match_(std::move(game.match)),
      link_(std::move(game.link)),
      player_(link_ ? link_->player() : 0),
      seen_(seen_by(match_->frame(), player_, match_->frame().tick)),
      first_tick_(match_->state().tick),
      chronicle_(match_->frame().setting, std::nullopt),
      recording_(std::move(recording)),
      warn_(std::move(warn)) {
    chronicle_.note(match_->frame(), match_->frame().tick);
    if (auto recorder = FileRecorder::create(recording_, match_->frame().setting)) {
        recorder_ = std::move(*recorder);
    } else {
        recording_fault_ = recorder.error();
    }
}

void RunningGame::submit(const sim::Command& command) {
    if (link_) { return link_->submit(command); }
    match_->submit(player_, sim::encode(command));
}

bool RunningGame::play_tick() {
    if (link_ && !link_->step(*match_)) { return false; }
    if (!link_) { match_->step(); }
    static_assert(sim::ticks_a_second <= Chronicle::longest_step);
    if (const Frame& frame = match_->frame(); frame.tick % sim::ticks_a_second == 0) {
        chronicle_.note(frame, frame.tick);
    }
    if (!recorder_) { return true; }
    if (const Result<void> added = recorder_->recorder().add(match_->frame()); !added) {
        recording_fault_ = added.error();
        recorder_.reset();
    }
    return true;
}

void RunningGame::pass(double seconds, const std::function<void()>& before_tick,
                       const std::function<void()>& after_tick) {
    constexpr double nearly_a_tick = 0.999;
    if (link_) { link_->receive(); }
    between_ticks_ += seconds * sim::ticks_a_second;
    while (between_ticks_ >= 1) {
        before_tick();
        if (!play_tick()) { break; }
        after_tick();
        between_ticks_ -= 1;
    }
    // Time spent waiting is not made up for, so the side that is ahead falls back until it no longer has to wait.
    between_ticks_ = std::min(between_ticks_, nearly_a_tick);
    if (link_) { link_->transmit(); }
    seen_ = seen_by(match_->frame(), player_, match_->frame().tick + between_ticks_);
}

void RunningGame::finish_recording() {
    const Frame last = match_->settled_frame();
    chronicle_.note(last, last.tick);
    if (!recorder_) { return; }
    const Result<void> added = recorder_->recorder().add(last);
    if (const Result<void> finished = added ? recorder_->finish() : added; !finished) { warn_(finished.error()); }
    recorder_.reset();
}

} // namespace craterline

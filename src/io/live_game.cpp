#include "io/live_game.hpp"

namespace craterline {

LiveGame::LiveGame(Setting setting, std::unique_ptr<TickSource> source, std::vector<TilePoint> creep)
    : first_setting_(std::move(setting)), first_creep_(std::move(creep)), source_(std::move(source)) {
    reset();
}

void LiveGame::reset() {
    first_tick_.reset();
    world_.emplace(first_setting_, first_creep_);
}

void LiveGame::submit(TickReport report) {
    // Events that nobody has asked to see wait for the units that follow them, which then glide through.
    while (report.tick > last_tick() && world_->next_tick() && !world_->awaits_units()) { advance(); }
    world_->expect(std::move(report));
}

void LiveGame::add(const Scar& scar) { world_->advance({.tick = frame().tick, .scars = {scar}}); }

void LiveGame::advance() {
    if (on_whole_frame && first_tick_ && *world_->next_tick() > frame().tick) {
        world_->look_ahead();
        on_whole_frame(frame());
    }
    first_tick_ = first_tick_.value_or(*world_->next_tick());
    world_->play_next();
    ++changes_;
}

bool LiveGame::needs_more(Waiting waiting) {
    // How long a live feed's events are held back for the units that may follow them.
    constexpr auto patience = std::chrono::seconds(2);
    if (fault_ || source_->ended()) { return false; }
    if (!world_->next_tick()) { return true; }
    if (!world_->awaits_units()) {
        awaited_since_.reset();
        return false;
    }
    awaited_since_ = awaited_since_.value_or(Clock::now());
    return waiting == Waiting::block || Clock::now() - *awaited_since_ < patience;
}

void LiveGame::read_ahead_of_frame(Waiting waiting) {
    const auto known = [this] { return std::pair(next_tick(), ended()); };
    const auto before = known();
    // With its patience at an end it still takes what is there, so that a pause in playing changes nothing.
    while (needs_more(waiting) || needs_more(Waiting::block)) {
        Result<std::optional<TickReport>> report = source_->next(needs_more(waiting) ? waiting : Waiting::poll);
        if (!report) { fault_ = report.error(); }
        if (!report || !*report) { break; }
        world_->expect(std::move(**report));
    }
    holds_back_ = needs_more(waiting);
    const Tick glides_until = frame().next_tick;
    world_->look_ahead();
    changes_ += known() != before || frame().next_tick != glides_until ? 1 : 0;
}

Result<void> LiveGame::play(double time, Waiting waiting) {
    for (;; advance()) {
        if (source_) { read_ahead_of_frame(waiting); }
        const std::optional<Tick> next = next_tick();
        if (!next && fault_) { return fail(*fault_); }
        if (!next || (first_tick_ && *next > std::max<double>(time, *first_tick_))) { break; }
    }
    world_->look_ahead();
    return {};
}

} // namespace craterline

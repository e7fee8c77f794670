#include "io/report_playback.hpp"

namespace craterline {
namespace {

// How long a live feed's events are held back for the units that may follow them.
constexpr auto patience = std::chrono::seconds(2);

} // namespace

ReportPlayback::ReportPlayback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep)
    : world_(std::move(setting), creep), source_(std::move(source)) {}

bool ReportPlayback::needs_more(Waiting waiting) {
    if (fault_ || source_->ended()) { return false; }
    if (!world_.next_tick()) { return true; }
    if (!world_.awaits_units()) {
        awaited_since_.reset();
        return false;
    }
    awaited_since_ = awaited_since_.value_or(Clock::now());
    return waiting == Waiting::block || Clock::now() - *awaited_since_ < patience;
}

void ReportPlayback::read_ahead_of_frame(Waiting waiting) {
    const auto known = [this] { return std::pair(next_tick(), ended()); };
    const auto before = known();
    // With its patience at an end it still takes what is there, so that a pause in playing changes nothing.
    const auto takes_more = [&] { return needs_more(waiting) || needs_more(Waiting::block); };
    while (takes_more()) {
        Result<std::optional<TickReport>> report = source_->next(needs_more(waiting) ? waiting : Waiting::poll);
        if (!report) { fault_ = report.error(); }
        if (!report || !*report) { break; }
        world_.expect(std::move(**report));
    }
    holds_back_ = needs_more(waiting);
    const Tick glides_until = frame().next_tick;
    world_.look_ahead();
    changes_ += known() != before || frame().next_tick != glides_until ? 1 : 0;
}

Result<void> ReportPlayback::play(double time, Waiting waiting) {
    for (;;) {
        read_ahead_of_frame(waiting);
        const std::optional<Tick> next = next_tick();
        if (!next) { return fault_ ? fail(*fault_) : Result<void>(); }
        if (first_tick_ && *next > std::max<double>(time, *first_tick_)) { return {}; }
        first_tick_ = first_tick_.value_or(*next);
        world_.play_next();
        ++changes_;
    }
}

} // namespace craterline

#include "io/report_playback.hpp"

namespace craterline {

ReportPlayback::ReportPlayback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep)
    : world_(std::move(setting)), source_(std::move(source)) {
    TickReport ground;
    for (const TilePoint tile : creep) { ground.creep.push_back({tile, 1}); }
    world_.advance(ground);
}

Result<void> ReportPlayback::play(double time, Waiting waiting) {
    for (;;) {
        if (!next_ && !knows_end_) {
            Result<std::optional<TickReport>> report = source_->next(waiting);
            if (!report) { return fail(report.error()); }
            next_ = std::move(*report);
            knows_end_ = ended();
            if (next_ || knows_end_) {
                world_.look_ahead(next_ ? &*next_ : nullptr);
                ++changes_;
            }
        }
        if (!next_ || (first_tick_ && next_->tick > std::max<double>(time, *first_tick_))) { return {}; }
        first_tick_ = first_tick_.value_or(next_->tick);
        world_.advance(*next_);
        next_.reset();
        ++changes_;
    }
}

} // namespace craterline

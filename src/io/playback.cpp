#include "io/playback.hpp"

namespace craterline {

Playback::Playback(Setting setting, std::unique_ptr<TickSource> source, const std::vector<TilePoint>& creep)
    : world_(std::move(setting)), source_(std::move(source)) {
    TickReport ground;
    for (const TilePoint tile : creep) { ground.creep.push_back({tile, 1}); }
    world_.advance(ground);
}

Result<void> Playback::play_to(double time, Waiting waiting) {
    for (;;) {
        if (!next_) {
            Result<std::optional<TickReport>> report = source_->next(waiting);
            if (!report) { return fail(report.error()); }
            next_ = std::move(*report);
            if (next_ || source_->ended()) { world_.look_ahead(next_ ? &*next_ : nullptr); }
        }
        if (!next_ || (first_tick_ && next_->tick > std::max<double>(time, *first_tick_))) { return {}; }
        first_tick_ = first_tick_.value_or(next_->tick);
        world_.advance(*next_);
        next_.reset();
        ++reports_taken_;
    }
}

} // namespace craterline

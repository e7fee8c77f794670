#include "io/review/trail.hpp"

namespace craterline {
namespace {

constexpr Tick between_marks = 8, trail_ticks = 720;

} // namespace

void Trail::mark_until(Tick tick) {
    const Tick oldest = std::max(tick - trail_ticks, 0) / between_marks * between_marks;
    if (!marks_.empty() && marks_.front().tick > oldest) { marks_.clear(); }
    std::erase_if(marks_, [&](const Mark& mark) { return mark.tick < oldest || mark.tick > tick; });
    for (Tick due = marks_.empty() ? oldest : marks_.back().tick + between_marks; due <= tick; due += between_marks) {
        if (due > game_.timeline()->last()) { game_.refresh(); }
        const bool has_played = game_.play_to(due) && game_.frame().tick <= due;
        const Unit* const unit = has_played ? game_.frame().unit(unit_) : nullptr;
        const bool is_seen =
            unit != nullptr && (!viewer_ || (unit->seen_by & unit->detected_by & mask_of(*viewer_)) != 0);
        marks_.push_back({due, is_seen ? std::optional(unit->now.at) : std::nullopt});
    }
}

void Trail::show_in(Snapshot& seen) {
    const SeenUnit* const unit = seen.unit_to_follow(unit_);
    mark_until(floor_to_int(seen.time));
    const std::optional<MapPosition> now = unit ? std::optional(unit->stance.at) : std::nullopt;
    for (std::size_t i = 0; i < marks_.size(); ++i) {
        const std::optional<MapPosition> from = marks_[i].at;
        const std::optional<MapPosition> to = i + 1 < marks_.size() ? marks_[i + 1].at : now;
        if (!from || !to || from == to) { continue; }
        const double freshness = std::max(1 - (seen.time - marks_[i].tick) / trail_ticks, 0.0);
        seen.shapes.push_back(
            {.at = *from, .to = *to, .color = scale(opaque(0xFFF0A0), 70 + round_to_int(185 * freshness))});
    }
}

} // namespace craterline

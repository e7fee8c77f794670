#include "scene/sight_tally.hpp"

#include <bit>

namespace craterline {

void SightTally::count(const Watcher& watcher, std::int32_t step) {
    const std::span spans = sight_.spans_of(watcher.gaze);
    for (PlayerMask rest = spans.empty() ? 0 : watcher.players; rest != 0; rest &= rest - 1) {
        const PlayerMask player = rest & ~(rest - 1);
        TileGrid<std::int32_t>& counts = counts_[std::countr_zero(rest)];
        if (counts.empty()) { counts = TileGrid<std::int32_t>(visible_.size()); }
        for (const Sight::Span span : spans) {
            std::int32_t* __restrict const watchers = &counts[{0, span.row}];
            PlayerMask* __restrict const visible = &visible_[{0, span.row}];
            for (std::size_t x = span.left; x < span.right; ++x) {
                watchers[x] += step;
                visible[x] = (visible[x] & ~player) | (watchers[x] != 0 ? player : 0);
            }
        }
    }
}

void SightTally::add(const Setting& setting, const UnitReport& unit) {
    if (unit.owner == neutral) { return; }
    for (; passed_ < before_.size() && before_[passed_].id < unit.id; ++passed_) { count(before_[passed_], -1); }
    const Watcher& watcher =
        now_.emplace_back() = {unit.id,
                               sight_.gaze_from(pixel_at(unit.at), unit.sight.value_or(unit.type->sight),
                                                unit.flying.value_or(unit.type->flyer)),
                               setting.side_of(unit.owner)};
    if (passed_ < before_.size() && before_[passed_].id == unit.id) {
        const Watcher& was = before_[passed_++];
        if (was.gaze == watcher.gaze && was.players == watcher.players) { return; }
        count(was, -1);
    }
    count(watcher, 1);
}

const TileGrid<PlayerMask>& SightTally::finish() {
    for (; passed_ < before_.size(); ++passed_) { count(before_[passed_], -1); }
    std::swap(before_, now_);
    now_.clear();
    passed_ = 0;
    return visible_;
}

} // namespace craterline

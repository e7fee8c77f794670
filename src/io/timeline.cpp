#include "io/timeline.hpp"

namespace craterline {

void Timeline::extend(Tick from, Tick to, int fighting) {
    if (spans_.empty()) { first_ = from; }
    last_ = to;
    for (; span_of(last_) >= most_spans; span_ticks_ *= 2) {
        std::vector<int> halved((spans_.size() + 1) / 2);
        for (std::size_t i = 0; i < spans_.size(); ++i) { halved[i / 2] = std::max(halved[i / 2], spans_[i]); }
        spans_ = std::move(halved);
    }
    spans_.resize(span_of(last_) + 1);
    for (std::size_t i = span_of(from); i < spans_.size(); ++i) { spans_[i] = std::max(spans_[i], fighting); }
}

int Timeline::fighting(Tick from, Tick to) const {
    if (spans_.empty() || from > last_) { return 0; }
    return *std::max_element(&spans_[span_of(from)], &spans_[span_of(std::max(from, to))] + 1);
}

// A fight is a fifth as fierce as the fiercest, and starts after a lull.
std::optional<Tick> Timeline::fight_from(Tick tick, bool later) const {
    constexpr Tick lull = 120;
    constexpr Tick just_now = 48; // so that going back twice goes past the fight just gone to
    const int fierce = std::max(most_fighting() / 5, 1);
    std::optional<Tick> earlier;
    std::optional<Tick> last_fierce;
    for (std::size_t i = 0; i < spans_.size(); ++i) {
        if (spans_[i] < fierce) { continue; }
        const Tick start = first_ + static_cast<Tick>(i) * span_ticks_;
        const bool begins = !last_fierce || start - *last_fierce > lull + span_ticks_;
        last_fierce = start;
        if (begins && later && start > tick) { return start; }
        if (begins && !later && start < tick - just_now) { earlier = start; }
    }
    return earlier;
}

} // namespace craterline

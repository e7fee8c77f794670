#pragma once

#include <optional>
#include <vector>

#include "scene/scar.hpp"

namespace craterline {

constexpr std::uint16_t fighting_of(std::ptrdiff_t attackers, std::ptrdiff_t dying) {
    return static_cast<std::uint16_t>(std::min<std::ptrdiff_t>(attackers + 2 * dying, UINT16_MAX));
}

// What is known of a whole game without playing it, in a size that does not depend on its length.
class Timeline {
public:
    // Ticks do not fall.
    void extend(Tick from, Tick to, int fighting);

    Tick first() const { return first_; }
    Tick last() const { return last_; }
    // The most from one tick to the other, or a little beyond them.
    int fighting(Tick from, Tick to) const;
    int most_fighting() const { return fighting(first_, last_); }
    // The start of the nearest fight after that tick, or before it.
    std::optional<Tick> fight_from(Tick tick, bool later) const;

private:
    static constexpr std::size_t most_spans = 2048;
    std::size_t span_of(Tick tick) const { return (std::clamp(tick, first_, last_) - first_) / span_ticks_; }

    Tick first_ = 0, last_ = 0;
    Tick span_ticks_ = 8;
    std::vector<int> spans_; // the most fighting in each
};

} // namespace craterline

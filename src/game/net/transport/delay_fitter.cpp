#include "game/net/transport/delay_fitter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace craterline::net {
namespace {

constexpr double seconds_between_changes = 4;

} // namespace

int delay_for(RoundTrip trip, double turn_seconds) {
    const double seconds = trip.mean / 2 + 3 * trip.deviation + 3 * seconds_between_datagrams;
    return static_cast<int>(std::clamp<double>(std::ceil(seconds / turn_seconds), shortest_delay, longest_delay));
}

int DelayFitter::next(RoundTrip trip) {
    least_ = std::min(least_, delay_for(trip, turn_seconds_));
    if (delay_ == 0) { delay_ = least_; }
    if (++turns_ >= std::round(seconds_between_changes / turn_seconds_)) {
        delay_ = std::min(std::exchange(least_, longest_delay), 2 * delay_);
        turns_ = 0;
    }
    return delay_;
}

} // namespace craterline::net

#pragma once

#include "game/net/transport/lockstep.hpp"

namespace craterline::net {

constexpr double seconds_between_datagrams = 0.015;

// The turns by which to put commands off, so that they are there in time although two datagrams in a row are lost.
int delay_for(RoundTrip trip, double turn_seconds);

// Follows the round trip slowly. A peer that stood still for seconds answers that late, which says nothing of the
// network, and a delay that wavered would make the controls feel uneven.
class DelayFitter {
public:
    explicit DelayFitter(double turn_seconds) : turn_seconds_(turn_seconds) {}

    // Once for each turn.
    int next(RoundTrip trip);

private:
    double turn_seconds_;
    int delay_ = 0, least_ = longest_delay, turns_ = 0;
};

} // namespace craterline::net

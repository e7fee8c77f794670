#pragma once

#include "scene/mosaic.hpp"

namespace craterline {

// Says when a stack of a mosaic, which must outlive it, has to be painted again.
class StackClock {
public:
    StackClock(const Mosaic& mosaic, const Mosaic::Stack& stack);

    // The reading of the animation clock at which the stack came to look as it does, less whole rounds of all its
    // animations together. Unlike a count of the mixes of their steps, that cannot overflow. 0 for a still stack.
    int frame_at(int clock) const;

private:
    std::vector<const Mosaic::Animation*> animations_;
    std::int64_t round_ = 1; // milliseconds; it stops growing once the clock cannot reach it
};

} // namespace craterline

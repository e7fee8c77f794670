#include "view/terrain/stack_clock.hpp"

#include <numeric>

namespace craterline {

StackClock::StackClock(const Mosaic& mosaic, const Mosaic::Stack& stack) {
    for (const Mosaic::Placing placing : stack) {
        if (const Mosaic::Animation* animation = mosaic.animation_of(placing.piece)) {
            animations_.push_back(animation);
        }
    }
    std::ranges::sort(animations_);
    animations_.erase(std::ranges::unique(animations_).begin(), animations_.end());
    for (const Mosaic::Animation* animation : animations_) {
        if (round_ <= INT32_MAX) { round_ = std::lcm(round_, std::int64_t{animation->length()}); }
    }
}

int StackClock::frame_at(int clock) const {
    int latest = 0;
    for (const Mosaic::Animation* animation : animations_) {
        const std::size_t step = animation->step_at(clock);
        latest =
            std::max(latest, clock - clock % animation->length() + (step == 0 ? 0 : animation->steps[step - 1].until));
    }
    return static_cast<int>(latest % round_);
}

} // namespace craterline

#include "art/sources/starcraft/keyframes.hpp"

#include <algorithm>

namespace craterline::starcraft {

const Keyframe& Keyframes::at(double age) const {
    auto tick = static_cast<std::int64_t>(std::clamp(age, 0.0, 1e15));
    if (tick >= length) { tick = loop_start + (tick - loop_start) % (length - loop_start); }
    return *(std::ranges::upper_bound(frames, tick, {}, &Keyframe::tick) - 1);
}

} // namespace craterline::starcraft

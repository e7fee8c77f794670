#include "art/sources/starcraft/keyframes.hpp"

#include <algorithm>

namespace craterline::starcraft {

const Shot& Reel::at(double age) const {
    auto tick = static_cast<std::int64_t>(std::clamp(age, 0.0, 1e15));
    if (tick >= length) { tick = loop_start + (tick - loop_start) % (length - loop_start); }
    return *(std::ranges::upper_bound(shots, tick, {}, &Shot::tick) - 1);
}

} // namespace craterline::starcraft

#pragma once

#include <vector>

#include "game/audio/mixer.hpp"

namespace craterline {

// One channel at the mixer's rate, within -1 to 1, that starts and ends at 0. Each variant has its own noise.
std::vector<float> synthesise(Sound sound, std::uint32_t variant);

} // namespace craterline

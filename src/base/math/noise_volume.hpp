#pragma once

#include "base/math/vectors.hpp"

namespace craterline {

// Smooth noise with features about three units wide, repeating every 32. The value is in w, with mean 0 and
// deviation 1; its gradient is in xyz.
vec4 volume_noise(vec3 at);

} // namespace craterline

#pragma once

#include "model/vectors.hpp"

namespace craterline::models {

// Smooth noise with features about three units wide, repeating every 32. The value is in w, with mean 0 and
// deviation 1; its gradient is in xyz.
vec4 noise(vec3 at);

} // namespace craterline::models

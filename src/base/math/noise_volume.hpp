#pragma once

#include "base/math/vectors.hpp"

namespace craterline {

// Smooth noise with features about three units wide, repeating every 32. The value is in w, with mean 0 and
// deviation 1; its gradient is in xyz.
vec4 volume_noise(vec3 at);

// The same as a texture, for shaders: `signed_bytes` that count in steps, along x, then y, then z.
constexpr int noise_volume_side = 32;
constexpr float noise_volume_step = 1.0F / 32;
const std::int32_t* noise_volume_texels();

} // namespace craterline

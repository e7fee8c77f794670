#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/coordinates.hpp"

namespace craterline {

constexpr float pi = std::numbers::pi_v<float>;

constexpr float square(float value) { return value * value; }
constexpr float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }
constexpr float fraction(float value) { return value - static_cast<float>(floor_to_int(value)); }
// How far `value` is from the nearest multiple of `period`.
inline float off_multiple(float value, float period) {
    return period * (0.5F - std::abs(fraction(value / period) - 0.5F));
}

// From 0 to 1 with no kink at either end.
constexpr float smoothstep(float share) { return square(saturate(share)) * (3 - 2 * saturate(share)); }
// The same, from 0 at `from` to 1 at `to`. Either may be the greater.
constexpr float smoothstep(float from, float to, float value) { return smoothstep((value - from) / (to - from)); }

// From 0 up to `period`, for a negative value too.
constexpr int floor_mod(int value, int period) { return value - floor_div(value, period) * period; }

// A compiler will not vectorise a loop over `std::max`. These are for finite values, and may miss by a rounding error.
namespace branchless {
inline float positive(float value) { return 0.5F * (value + std::abs(value)); }
inline float saturate(float value) { return 0.5F * (std::abs(value) - std::abs(value - 1) + 1); }
} // namespace branchless

} // namespace craterline

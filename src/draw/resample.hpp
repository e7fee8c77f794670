#pragma once

#include "base/image.hpp"

namespace craterline {

// Along one axis, new pixel i covers the source from `start + i * step` to the start of the next.
struct Sampling {
    double start = 0;
    double step = 1;
};

enum class Beyond : std::uint8_t { transparent, nearest };

// Averages by area when shrinking, interpolates when enlarging, and copies exactly at a step of 1 from a whole start.
// Channels are treated alike, so colours should be premultiplied.
void resample(ConstImageView source, ImageView target, Sampling across, Sampling down, Beyond beyond);

// All of `source` on to all of `target`.
void resize(ConstImageView source, ImageView target);

} // namespace craterline

#pragma once

#include <array>
#include <functional>

#include "base/math/dice.hpp"
#include "base/math/noise.hpp"

namespace craterline::ground {

struct Mark {
    float height = 0; // in radii
    float tone = 1;
    float cover = 0;
};

// A scar's surface at a point, in radii from its centre.
using MarkShape = std::function<Mark(vec2)>;

// By ScarKind. Each makes a variant from a seed.
extern const std::array<MarkShape (*)(std::uint32_t seed), 4> mark_recipes;

} // namespace craterline::ground

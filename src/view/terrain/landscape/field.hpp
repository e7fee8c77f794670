#pragma once

#include "base/grid.hpp"
#include "base/math/blur.hpp"
#include "base/math/scalar.hpp"

namespace craterline::paint {

using FloatField = CellGrid<float>;

using branchless::positive;
using branchless::saturate;

constexpr float far_away = 1000;
// A chamfer distance transform: turns a field of 0 and `far_away` into the distance in cells to the nearest 0.
FloatField distances(FloatField seeds);

} // namespace craterline::paint

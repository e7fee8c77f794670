#pragma once

#include "view/terrain/landscape/landforms.hpp"

namespace craterline::paint {

// Where a built ramp is nearly a plane in `heights`, makes it one, so that its steps are straight.
void flatten_stairs(FloatField& heights, const LandformGrid& landforms);

} // namespace craterline::paint

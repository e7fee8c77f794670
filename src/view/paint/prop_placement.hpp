#pragma once

#include "view/paint/landscape.hpp"
#include "view/paint/survey.hpp"

namespace craterline::paint {

// The prop that stands on each cell, mostly `none`. Props keep to where nothing can walk.
CellGrid<Look> place_props(const Survey& survey, const Field& heights, const Shares& wall_top);

} // namespace craterline::paint

#pragma once

#include "view/terrain/landscape/landforms.hpp"

namespace craterline::paint {

// The prop that stands on each cell, mostly `none`. All but tufts keep to where nothing can walk.
CellGrid<Look> place_props(const Survey& survey, const Field& heights, const Field& roofs, Mood mood);

} // namespace craterline::paint

#pragma once

#include "view/terrain/landscape/landforms.hpp"

namespace craterline::paint {

// The prop that stands on each cell, mostly `none`. All but tufts keep to where nothing can walk.
CellGrid<Material> place_props(const LandformGrid& landforms, const FloatField& heights, const FloatField& roofs,
                               Mood mood);

} // namespace craterline::paint

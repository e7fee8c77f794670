#pragma once

#include "view/terrain/landscape/landforms.hpp"

// Map makers piece ramps and cliffs together from whatever tiles look right, whatever those say that they are.
namespace craterline::paint {

void absorb_specks(LandformGrid& landforms, Mood mood);
void bury_false_bridges(LandformGrid& landforms);
void pave_stranded_ramps(LandformGrid& landforms);
void widen_stairs(LandformGrid& landforms);

} // namespace craterline::paint

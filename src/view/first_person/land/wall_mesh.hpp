#pragma once

#include "view/first_person/land/ground_mesh.hpp"

namespace craterline {

// With upright sides, which a height field cannot have.
void add_walls(const LandSource& land, MapPoint corner, LandMeshBuilder& out);

} // namespace craterline

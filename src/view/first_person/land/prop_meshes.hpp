#pragma once

#include "view/first_person/land/ground_mesh.hpp"

namespace craterline {

// The rocks, trees and machines that are painted from above, and the parapets of bridges.
void add_props(const LandSource& land, MapPoint corner, int detail, LandMeshBuilder& out);

constexpr float tallest_litter = 6.5F;
// Grass and pebbles, in the colours of the ground that they stand in.
void add_litter(const LandSource& land, TilePoint tile, LandMeshBuilder& out);

} // namespace craterline

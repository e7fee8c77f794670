#pragma once

#include "view/first_person/land/height_field.hpp"
#include "view/first_person/land/land_mesh.hpp"

namespace craterline {

// What a chunk of land is made from.
struct LandSource {
    const HeightField& heights;
    const paint::Landscape& landscape;
    const Terrain& terrain;
};

// At detail 0 it strays a quarter of a map pixel, and at each further one twice as much.
void add_ground_mesh(const LandSource& land, MapPoint corner, int detail, LandMeshBuilder& out);

} // namespace craterline

#pragma once

#include "scene/terrain.hpp"
#include "view/terrain/material.hpp"

namespace craterline::paint {

// A smooth quantity at each cell's centre, from 0 to 1 in 255ths.
using UnormField = CellGrid<std::uint8_t>;

constexpr float level_height = 36;   // map pixels
constexpr int tallest_wall_face = 5; // cells
constexpr float height_steps_per_pixel = 64;
constexpr float shore_span = 16;      // cells from a `shore` of 0 to one of 1
constexpr float cliff_edge_span = 12; // the same for `cliff_edge`
constexpr float light_span = 2;       // the brightness of a `light` of 1
constexpr float shadow_span = 64;     // map pixels from a `shadow` of 0 to one of 1

// All that the painter works out about a map beforehand. A tile depends only on the cells near it.
struct Landscape {
    bool isometric = false;
    MaterialSet materials; // every one that any tile may need

    CellGrid<Material> ground, liquid, props;
    CellGrid<std::int16_t> heights;
    CellGrid<std::int16_t> paths; // heights that ignore what flanks a ramp
    UnormField light;
    UnormField shadow; // how far below the shadow's edge the ground is; the edge is at a half
    UnormField ramp;
    UnormField shore; // the waterline is at a half
    UnormField depth;
    UnormField rock;
    UnormField cliff_edge; // the edge of high ground is at a half
    // On the top of a wall, the cells of face that hang below its southern edge; else 0. Empty without walls.
    CellGrid<std::uint8_t> wall_faces;
    // For first person, and empty without walls: where they are, their heights, and the heights under them.
    UnormField walls;
    CellGrid<std::int16_t> wall_tops, floors;

    // Shrinks to one cell the fields that the map has no use for. From then on they are read with `nearest`.
    void drop_uniform_fields();
    std::size_t bytes() const;
};

// In map pixels above open ground of level 0. It is smooth, and off the map it is that of the border.
float height_on(const CellGrid<std::int16_t>& heights, MapPosition position);

// The terrain is not empty.
Landscape shape_landscape(const Terrain& terrain);

} // namespace craterline::paint

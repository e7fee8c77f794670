#pragma once

#include <vector>

#include "draw/draw_list.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

constexpr unsigned explored_light = 128;

constexpr unsigned light_of(TileSight sight) {
    return std::min(static_cast<unsigned>(sight) * explored_light, full_light);
}

// The light at each corner of `tiles`, row by row: the mean of the four tiles around it, which softens every edge.
void light_corners(const TileGrid<TileSight>& sight, TileRect tiles, std::vector<std::uint8_t>& corners);

} // namespace craterline

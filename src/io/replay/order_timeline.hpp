#pragma once

#include "io/input.hpp"
#include "io/maps/starcraft_map.hpp"

namespace craterline {

// What a map's replay orders, as a game. `bare` is the map's own input.
Input orders_on(Input bare, const StarcraftMap& map);

} // namespace craterline

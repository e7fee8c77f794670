#pragma once

#include "base/image.hpp"

namespace craterline::ground {

constexpr int creep_fill_count = 13;
constexpr int plain_creep_fill_count = 6;

// One tile. Any two join on any side.
Image creep_fill(int variant);
// One tile of straight pixels, for a key of formats/creep_edges.hpp.
Image creep_edge(unsigned key);

} // namespace craterline::ground

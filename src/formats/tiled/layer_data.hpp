#pragma once

#include "formats/tiled/document.hpp"

namespace craterline::tiled {

// The tiles in a layer's `data`, or in a chunk of it. Refuses any other count, and unpacks no more than that.
std::vector<Gid> read_gids(Document& document, Node layer, Node data, std::size_t count);

} // namespace craterline::tiled

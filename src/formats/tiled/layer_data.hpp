#pragma once

#include "formats/tiled/document.hpp"

namespace craterline::tiled {

// The tiles of a layer, in any encoding. Refuses any other count, and unpacks no more than that.
std::vector<Gid> read_gids(Document& document, Node layer, std::size_t count);

} // namespace craterline::tiled

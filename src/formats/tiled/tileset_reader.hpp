#pragma once

#include "formats/tiled/document.hpp"

namespace craterline::tiled {

Tileset read_tileset(Document& document, Node node);

// Of an object or a tile. Tiled 1.9 alone calls it `class`.
std::string type_of(Node node);

} // namespace craterline::tiled

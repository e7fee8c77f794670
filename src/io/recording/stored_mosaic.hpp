#pragma once

#include "base/bytes.hpp"
#include "scene/mosaic.hpp"

namespace craterline::recording {

// A FlatBuffer of the schema's `Mosaic`.
ByteBuffer store_mosaic(const Mosaic& mosaic);
// Null unless it is sound, within the limits, and of a map with that many tiles.
std::shared_ptr<const Mosaic> mosaic_of(Bytes stored_bytes, Size tiles);

} // namespace craterline::recording

#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline {

// Gives straight pixels. A 32-bit file has alpha whatever its descriptor says.
Result<Image> decode_tga(const File& file);
// Uncompressed and from the bottom up, as Generals reads it; with no alpha if every pixel is opaque.
ByteBuffer write_tga(const Image& straight);

} // namespace craterline

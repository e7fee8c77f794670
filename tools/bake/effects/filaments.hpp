#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline::effects {

// Paints the opaque, seamless web of glowing threads that a `NAME.dds.toml` file describes.
Result<Image> paint_filaments(const File& source);

} // namespace craterline::effects

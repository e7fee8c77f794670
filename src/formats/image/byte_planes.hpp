#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/grid.hpp"

namespace craterline {

using BytePlane = Grid<std::uint8_t, Texels>;
using BytePlanes = std::array<BytePlane, 4>; // of one size

// How the built-in ground is shipped. Values are rounded to multiples of `step`, which saves a third of the size and
// cannot be seen in noise. A file is one zstd frame of the width, the height and the step (u16 each), and then each
// plane's multiples, less the mean of the one to the left and the one above.
ByteBuffer pack_planes(const BytePlanes& planes, int step);
Result<BytePlanes> unpack_planes(const File& file);

// Each texel is the mean of a square `span` a side, from 1 to 2, which divides the plane's sides.
BytePlane shrunk(const BytePlane& plane, float span);

} // namespace craterline

#pragma once

#include "page/bundle.hpp"

namespace craterline::page {

// Halves the resolution of the built-in effects among the files, the largest first, until that has saved so many
// bytes. They are soft and brief, and still have a texel for each pixel at zoom 2.
Result<void> coarsen_effects(Files& files, std::size_t saving);

} // namespace craterline::page

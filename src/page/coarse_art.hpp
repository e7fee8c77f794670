#pragma once

#include "page/bundle.hpp"

namespace craterline::page {

// Halves the resolution of the built-in effects and scars among the files, the largest first, until that has saved so
// many bytes. They are soft, and still have a texel for each pixel at zoom 2.
Result<void> coarsen_art(Files& files, std::size_t saving);

} // namespace craterline::page

#pragma once

#include "base/image.hpp"

namespace craterline {

struct Comparison {
    Image picture; // the two side by side, with a frame round each place where they differ
    std::size_t differing_pixels = 0;
    std::vector<ScreenRect> places;
};

// Where only one has a pixel, they differ. Colours are premultiplied.
Comparison compare(const Image& left, const Image& right);

} // namespace craterline

#pragma once

#include "options.hpp"

// What the flags say of a picture's shape.
namespace craterline {

struct Framing {
    Camera camera;
    Size size; // of the picture, which is resampled if that is not the camera's
};

Framing whole_map_framing(Size tiles, const Options& options);
Size minimap_size(Size tiles, const Options& options);

} // namespace craterline

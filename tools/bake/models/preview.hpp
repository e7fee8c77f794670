#pragma once

#include "base/image.hpp"
#include "model/eye_level.hpp"

namespace craterline::models {

struct PreviewOptions {
    std::string clip;       // if given, every step of this clip and nothing else
    float heading = 112.5F; // degrees, for clips that have several directions
    Pixel player = opaque(0x2C62F0);
    View view = View::overhead;
};

// A contact sheet at the size of the baked images, with a copy at a quarter of it below. Empty if there is no such
// clip.
Image draw_preview(const Model& model, const PreviewOptions& options);

} // namespace craterline::models

#pragma once

#include "base/image.hpp"
#include "models/model.hpp"

namespace craterline::models {

struct PreviewOptions {
    std::string clip;       // if given, every step of this clip and nothing else
    float heading = 112.5F; // degrees, for clips that have several directions
    Pixel player = opaque(0x2C62F0);
};

// A contact sheet at 4 texels per map pixel, with a copy at 1 below it. Empty if there is no such clip.
Image draw_preview(const Model& model, const PreviewOptions& options);

} // namespace craterline::models

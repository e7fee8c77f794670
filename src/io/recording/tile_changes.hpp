#pragma once

#include "io/recording/columns.hpp"
#include "scene/frame.hpp"

// How a frame's creep and fog differ from those of the frame before. Creep and sight are expected to stay, and what
// players have explored and know of creep to follow from them.
namespace craterline::recording {

// Also brings `before` up to date.
ByteBuffer tile_change(Frame& before, const Frame& now);
void apply_tile_change(Bytes change, Frame& frame, Faults& faults);

} // namespace craterline::recording

#pragma once

#include "art/art_set.hpp"

namespace craterline {

// Unpacks the ground's materials and scars into the disk cache.
void cache_ground(const FileTree& data, Workers& workers);
// Makes every frame of that art from above, at `zoom` screen pixels to a map pixel, so that the disk cache has it.
void cache_frames(const TypeArt& art, double zoom, Workers& workers);

} // namespace craterline

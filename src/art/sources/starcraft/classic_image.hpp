#pragma once

#include "art/image_source.hpp"
#include "formats/starcraft/art/color_table.hpp"
#include "formats/starcraft/art/dat_tables.hpp"

namespace craterline::starcraft {

// The box of that many map pixels, for art with `scale` texels to each.
Size box_of_classic_size(Size size, int scale);

// A GRP file as an image of one texel per map pixel. `palette` is read whenever a frame is decoded.
Result<ImageSource> classic_image(const File& file, const ImageRow& row, const ColorTable& palette);

} // namespace craterline::starcraft

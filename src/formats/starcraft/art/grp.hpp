#pragma once

#include <span>
#include <vector>

#include "formats/starcraft/art/color_table.hpp"

// GRP, the paletted sprite container of classic StarCraft. A texel is a map pixel, and index 0 is transparent.
namespace craterline {

struct GrpFrame {
    TexelPoint offset; // in the box
    Size size;
    Bytes data; // from the frame's first byte to the end of the file
};

// Points into the file.
struct Grp {
    Size box;
    std::vector<GrpFrame> frames;
    bool run_length_coded = true; // otherwise a frame is one byte for each texel

    PaletteIndices decode(std::size_t frame) const;
};

Result<Grp> parse_grp(const File& file);

struct NewGrpFrame {
    TexelPoint offset;      // from 0 to 255
    PaletteIndices indices; // at most 511x255
};

Result<ByteBuffer> write_grp(std::span<const NewGrpFrame> frames, Size box, bool run_length_coded = true);

} // namespace craterline

#pragma once

#include <span>
#include <vector>

#include "formats/image/dds.hpp"
#include "formats/starcraft/art/color_table.hpp"

namespace craterline {

// A `.dds.grp` or `.dds.vr4` file: a list of pictures, each a DDS or all paletted. Points into the file.
struct DdsGrp {
    struct Frame {
        Size size;     // 0x0 when the frame is empty
        Dds texture;   // in the DDS form; may be larger than `size`
        Bytes indices; // in the paletted form
    };

    int scale = hd_texels_per_pixel; // texels per map pixel: 4, 2 or 1
    std::vector<Frame> frames;
    Bytes palette; // 256 x (red, green, blue, 0); empty in the DDS form

    std::size_t frame_count() const { return frames.size(); }
    Size frame_size(std::size_t frame) const { return frames[frame].size; }
    // Of the paletted form.
    PaletteIndices indices(std::size_t frame) const;
    // Gives straight pixels.
    Image decode(std::size_t frame) const;
};

Result<DdsGrp> parse_dds_grp(const File& file);

// Writes the DDS form. There are at most 65,535 frames; they are straight, and may be empty.
ByteBuffer write_dds_grp(std::span<const Image> frames, DxtFormat format, int scale = hd_texels_per_pixel);
// Adds one to such a file.
void append_dds_grp_frame(ByteBuffer& file, const Image& frame, DxtFormat format, DxtSource source);
// The frames have one size.
ByteBuffer write_paletted_dds_grp(std::span<const PaletteIndices> frames, const ColorTable& colors, int scale);

} // namespace craterline

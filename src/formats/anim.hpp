#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/dds.hpp"

// `.anim`, the sprite container of StarCraft: Remastered. An HD texel is a quarter of a map pixel.
namespace craterline {

struct AnimFrame {
    TexelRect atlas;  // in every layer's texture, at the file's scale; may be empty or reach past the texture
    TexelRect in_box; // in HD texels; may reach outside the box
};

struct AnimLayer {
    std::string name;
    Dds texture;
};

// Points into the file.
struct Anim {
    int scale = hd_texels_per_pixel; // texels per map pixel: 4 or 2
    Size box;                        // in HD texels, centred on the image's position; 0x0 in a few files
    std::vector<AnimFrame> frames;
    std::vector<AnimLayer> layers; // those present

    // Null when the file has no such layer.
    const Dds* layer(std::string_view name) const;
};

// Reads HD and HD2 files; the SD form, with many images in one file, is refused.
Result<Anim> parse_anim(const File& file);

// The images are straight, and have `scale` texels per map pixel. Those that are not empty have the same size.
struct NewAnimFrame {
    TexelPoint offset; // in the box, in HD texels
    Image diffuse;
    Image teamcolor; // a mask in red; alpha is ignored
    Image emissive;  // alpha is ignored
};

// Frames with equal images share their texels. `teamcolor` and `emissive` are left out when no frame has them.
Result<ByteBuffer> write_anim(std::span<const NewAnimFrame> frames, Size box, int scale = hd_texels_per_pixel);

} // namespace craterline

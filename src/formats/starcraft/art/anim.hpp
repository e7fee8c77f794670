#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/image/dds.hpp"

// `.anim`, the sprite container of StarCraft: Remastered. An HD texel is a quarter of a map pixel.
namespace craterline {

struct AnimFrame {
    TexelRect atlas;  // in every layer's texture, at the file's scale; may be empty or reach past the texture
    TexelRect in_box; // in HD texels; may reach outside the box
};

struct AnimLayer {
    std::string name;
    Dds texture;  // of a mask, only the size
    Bytes mask{}; // the SD form's team colour: a byte for each texel

    // Straight pixels; a mask is grey. What lies outside the texture is transparent.
    Image decode(TexelRect part) const;
};

// Points into the file.
struct Anim {
    int scale = hd_texels_per_pixel; // texels per map pixel: 4, 2 or 1
    Size box;                        // in HD texels, centred on the image's position; 0x0 in SD and a few other files
    std::vector<AnimFrame> frames;
    std::vector<AnimLayer> layers; // those present

    // Null when the file has no such layer.
    const AnimLayer* layer(std::string_view name) const;
};

// Reads HD and HD2 files, which hold one image each.
Result<Anim> parse_anim(const File& file);

// The SD form, `mainSD.anim`, which holds every image. Each is read when it is asked for.
struct SdAnim {
    struct Entry {
        std::size_t offset = 0;
        std::optional<std::size_t> reference; // it has no art but that entry's
    };

    File file;
    std::vector<Entry> entries;

    // Follows a reference.
    Result<Anim> image(std::size_t index) const;
};

bool is_sd_anim(const File& file);
Result<SdAnim> parse_sd_anim(const File& file);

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

#pragma once

#include <functional>

#include "base/digest.hpp"
#include "formats/starcraft/art/anim.hpp"

namespace craterline {

// The frames of one image, whatever file they are in.
struct ImageSource {
    enum class Plane : std::uint8_t { diffuse, teamcolor, emissive };

    int scale = hd_texels_per_pixel; // texels per map pixel
    Size box;                        // in HD texels, centred on the image's position
    std::vector<AnimFrame> frames;
    // Straight pixels of the size of the frame's `atlas`; none for a plane that the image lacks. Any thread may call
    // it.
    std::function<Image(std::size_t frame, Plane plane)> decode;
    std::optional<Digest> identity; // the same for images whose frames are
    // Its texels stay square at any size. It has only the diffuse plane, which is premultiplied, and takes no tint.
    bool is_pixel_art = false;
};

// `anim` points into `file`.
Result<ImageSource> source_of(const File& file, const Anim& anim);

} // namespace craterline

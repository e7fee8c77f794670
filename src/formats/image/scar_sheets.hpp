#pragma once

#include "formats/image/byte_planes.hpp"

// `ground/scars.sheets`: for each kind of scar its variants, each a square that spans twice its radius either way,
// followed by its halvings. They hold relief and no light or colour, so that one sheet suits any heading and ground.
namespace craterline::scar_sheets {

struct Texel {
    std::uint8_t east = 128, south = 128; // of the surface's normal; 128 is none
    std::uint8_t tone = 128;              // of the scar's own colour; 128 leaves it as it is
    std::uint8_t cover = 0;               // how much of the ground that colour hides
};

constexpr int kinds = 4;
constexpr int variants = 6;
constexpr int levels = 8;

constexpr int side_of(int level) { return 384 >> level; }

constexpr std::size_t texels_before(int level) {
    return level == 0 ? 0
                      : texels_before(level - 1) + static_cast<std::size_t>(side_of(level - 1)) * side_of(level - 1);
}
constexpr std::size_t first_texel(int kind, int variant, int level) {
    return (kind * variants + variant) * texels_before(levels) + texels_before(level);
}
constexpr std::size_t texel_count = first_texel(kinds, 0, 0);

// They are shipped as the finest level alone, one sheet below another, with a plane for each member of a Texel.
constexpr Size planes_size{side_of(0), side_of(0) * kinds* variants};
// A web page may have them from the next level, and the finest is then made up.
Result<ByteBuffer> from_planes(const File& file);

} // namespace craterline::scar_sheets

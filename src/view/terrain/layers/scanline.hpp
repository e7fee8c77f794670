#pragma once

#include "view/terrain/layers/lattice.hpp"
#include "view/terrain/palette.hpp"

namespace craterline::paint {

// A row of a tile on its way to being pixels.
struct Scanline {
    Row red, green, blue; // 0 to 255
    Row relief;           // 0 to 1
};

// A look's three colours as whole numbers, of which a processor mixes twice as many at once.
struct MaterialColors {
    // Each colour is multiplied by `tint`.
    MaterialColors(const Colors& colors, Color tint);

    std::array<std::uint16_t, 3> red{}, green{}, blue{};
};

// Each works on the first `count` pixels.
Scanline read_scanline(MaterialRow texels, const MaterialColors& colors, int count);
void copy_scanline(const Scanline& from, Scanline& to, int count);
void cover(Scanline& below, const Scanline& above, const Row& opacity, int count);
void brighten(Scanline& strip, const Row& factor, int count);

} // namespace craterline::paint

#pragma once

#include "view/terrain/layers/lattice.hpp"
#include "view/terrain/palette.hpp"

namespace craterline::paint {

// A row of a tile on its way to being pixels.
struct Strip {
    Row red, green, blue; // 0 to 255
    Row relief;           // 0 to 1
};

// A look's three colours as whole numbers, of which a processor mixes twice as many at once.
struct Inks {
    // Each colour is multiplied by `tint`.
    Inks(const Colors& colors, Color tint);

    std::array<std::uint16_t, 3> red{}, green{}, blue{};
};

// Each works on the first `count` pixels.
Strip read_strip(MaterialRow texels, const Inks& inks, int count);
void copy_strip(const Strip& from, Strip& to, int count);
void cover(Strip& below, const Strip& above, const Row& opacity, int count);
void brighten(Strip& strip, const Row& factor, int count);

} // namespace craterline::paint

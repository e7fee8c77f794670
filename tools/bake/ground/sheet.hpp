#pragma once

#include "base/bytes.hpp"
#include "base/grid.hpp"
#include "base/math/dice.hpp"
#include "base/math/noise.hpp"

namespace craterline::ground {

constexpr int tile_texels = tile_side * hd_texels_per_pixel;

// Amounts of a palette's three colours: by custom a dark one, a light one and an accent.
struct Pigment {
    float dark = 0, light = 0, accent = 0;

    friend constexpr Pigment operator+(Pigment a, Pigment b) {
        return {a.dark + b.dark, a.light + b.light, a.accent + b.accent};
    }
    friend constexpr Pigment mix(Pigment from, Pigment to, float share) { return from * (1 - share) + to * share; }
    friend constexpr Pigment operator*(Pigment a, float by) { return {a.dark * by, a.light * by, a.accent * by}; }
};
constexpr Pigment accent{0, 0, 1};
// From the dark colour at 0 to the light one at 1.
constexpr Pigment tone(float lightness) { return {1 - saturate(lightness), saturate(lightness), 0}; }

struct LitTexel {
    Pigment pigment;
    float relief = 0; // 0 to 1: height in a material, opacity in a prop
};
// Finished art, a whole number of tiles in size.
using MaterialImage = Grid<LitTexel, Texels>;

constexpr vec2 centre_of(TexelPoint at) { return {at.x + 0.5F, at.y + 0.5F}; }

// Takes most of the broad light and dark patches out of a seamless square, since those show how it repeats.
MaterialImage evened(MaterialImage sheet);

// The file that formats/ground_materials.hpp describes. A square sheet is seamless; any other is a row of props.
ByteBuffer encode_material(const MaterialImage& sheet);

} // namespace craterline::ground

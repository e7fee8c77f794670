// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_SCANLINE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SCANLINE
#undef CRATERLINE_SCANLINE
#else
#define CRATERLINE_SCANLINE
#endif

#include <hwy/highway.h>

#include "view/terrain/layers/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// A row of a tile on its way to being pixels.
struct Scanline {
    Row red, green, blue; // 0 to 255
    Row relief;           // 0 to 1
};

// A material's three colours as whole numbers, of which a processor mixes twice as many at once.
struct MaterialColors {
    // Each colour is multiplied by `tint`.
    MaterialColors(const Colors& colors, Color tint) {
        const auto whole = [](float value) { return static_cast<std::uint16_t>(std::min(value + 0.5F, 255.0F)); };
        for (std::size_t i = 0; i < colors.size(); ++i) {
            red[i] = whole(colors[i].red * tint.red);
            green[i] = whole(colors[i].green * tint.green);
            blue[i] = whole(colors[i].blue * tint.blue);
        }
    }

    std::array<std::uint16_t, 3> red{}, green{}, blue{};
};

// 0 outside an edge and 1 inside it, passing from one to the other where `inside` is within a half of 0.
HWY_INLINE float coverage(float inside) { return saturate(inside + 0.5F); }

// Each of these works on the first `count` pixels.

inline Scanline read_scanline(MaterialRow texels, const MaterialColors& colors, int count) {
    const MaterialColors held = colors; // so that the compiler knows that no store changes them
    Scanline line;
    for (int x = 0; x < count; ++x) {
        const auto mixed = [&](const std::array<std::uint16_t, 3>& channel) {
            const auto sum = static_cast<std::uint16_t>(texels.first[x] * channel[0] + texels.second[x] * channel[1] +
                                                        texels.third[x] * channel[2]);
            return sum * (1 / material_full_amount);
        };
        line.red[x] = mixed(held.red);
        line.green[x] = mixed(held.green);
        line.blue[x] = mixed(held.blue);
        line.relief[x] = texels.relief[x] * (1.0F / 255);
    }
    return line;
}

inline void copy_scanline(const Scanline& from, Scanline& to, int count) {
    for (const auto plane : {&Scanline::red, &Scanline::green, &Scanline::blue, &Scanline::relief}) {
        std::copy_n((from.*plane).begin(), count, (to.*plane).begin());
    }
}

inline void cover(Scanline& below, const Scanline& above, const Row& opacity, int count) {
    for (int x = 0; x < count; ++x) {
        const float share = opacity[x];
        below.red[x] = mix(below.red[x], above.red[x], share);
        below.green[x] = mix(below.green[x], above.green[x], share);
        below.blue[x] = mix(below.blue[x], above.blue[x], share);
        below.relief[x] = mix(below.relief[x], above.relief[x], share);
    }
}

inline void brighten(Scanline& line, const Row& factor, int count) {
    for (int x = 0; x < count; ++x) {
        const float by = factor[x];
        line.red[x] *= by;
        line.green[x] *= by;
        line.blue[x] *= by;
    }
}

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#include "view/terrain/layers/scanline.hpp"

namespace craterline::paint {

MaterialColors::MaterialColors(const Colors& colors, Color tint) {
    const auto whole = [](float value) { return static_cast<std::uint16_t>(std::min(value + 0.5F, 255.0F)); };
    for (std::size_t i = 0; i < colors.size(); ++i) {
        red[i] = whole(colors[i].red * tint.red);
        green[i] = whole(colors[i].green * tint.green);
        blue[i] = whole(colors[i].blue * tint.blue);
    }
}

CRATERLINE_ALSO_FOR_AVX2 Scanline read_scanline(MaterialRow texels, const MaterialColors& colors, int count) {
    const MaterialColors held = colors;
    Scanline strip;
    for (int x = 0; x < count; ++x) {
        const auto mixed = [&](const std::array<std::uint16_t, 3>& ink) {
            const auto sum = static_cast<std::uint16_t>(texels.first[x] * ink[0] + texels.second[x] * ink[1] +
                                                        texels.third[x] * ink[2]);
            return sum * (1 / material_full_amount);
        };
        strip.red[x] = mixed(held.red);
        strip.green[x] = mixed(held.green);
        strip.blue[x] = mixed(held.blue);
        strip.relief[x] = texels.relief[x] * (1.0F / 255);
    }
    return strip;
}

void copy_scanline(const Scanline& from, Scanline& to, int count) {
    for (const auto plane : {&Scanline::red, &Scanline::green, &Scanline::blue, &Scanline::relief}) {
        std::copy_n((from.*plane).begin(), count, (to.*plane).begin());
    }
}

CRATERLINE_ALSO_FOR_AVX2 void cover(Scanline& below, const Scanline& above, const Row& opacity, int count) {
    for (int x = 0; x < count; ++x) {
        const float share = opacity[x];
        below.red[x] = mix(below.red[x], above.red[x], share);
        below.green[x] = mix(below.green[x], above.green[x], share);
        below.blue[x] = mix(below.blue[x], above.blue[x], share);
        below.relief[x] = mix(below.relief[x], above.relief[x], share);
    }
}

CRATERLINE_ALSO_FOR_AVX2 void brighten(Scanline& strip, const Row& factor, int count) {
    for (int x = 0; x < count; ++x) {
        const float by = factor[x];
        strip.red[x] *= by;
        strip.green[x] *= by;
        strip.blue[x] *= by;
    }
}

} // namespace craterline::paint

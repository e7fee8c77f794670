#include "model/solid/textures.hpp"

#include "base/math/noise.hpp"

namespace craterline::models {
namespace {

template <class Color>
Image square_of(int side, const Color& color_at) {
    Image image({side, side});
    for_each_point(TexelRect::of(image.size()), [&](TexelPoint at) { image.at(at.x, at.y) = color_at(at); });
    return image;
}

} // namespace

// Its relief is lit from one side once and for all, which a shader then need not do.
Image pattern_texture(const TextureRecipe& recipe) {
    constexpr int plain_side = 128;
    const auto pattern = static_cast<Pattern>(recipe.pattern);
    const PatternTile* const tile = pattern == Pattern::none ? nullptr : &PatternTile::of(pattern, recipe.cell);
    const int side = tile ? tile->side : plain_side;
    if (tile == nullptr && recipe.grime == 0) { return Image({1, 1}, solid::packed_color(vec3(pattern_grey))); }
    const int waves = std::max(side / 16, 2);
    return square_of(side, [&](TexelPoint at) {
        const vec2 place = vec2(at.x, at.y) * (static_cast<float>(noise_period) / static_cast<float>(side));
        const float dirt = recipe.grime * (0.1F * fractal_noise(place, waves, 3, 1) +
                                           0.05F * tiling_noise(place, 4 * waves, waves / 2, 2));
        if (!tile) { return solid::packed_color(vec3(1, 0.99F, 0.97F) * (pattern_grey * (1 + 1.3F * dirt))); }
        const auto byte = [&](int which) {
            return static_cast<float>(static_cast<std::int8_t>(tile->texels[at.y * side + at.x] >> 8 * which));
        };
        const float relief = std::clamp((0.25F * byte(0) - 0.45F * byte(1)) * PatternTile::slope_step, -0.3F, 0.3F);
        const float tone = std::sqrt(std::max(byte(3), 0.0F) * PatternTile::tone_step) * (1 + relief + dirt);
        return solid::packed_color(vec3(pattern_grey * tone), byte(2) * PatternTile::accent_step);
    });
}

Image own_texture(const Material& material) {
    const auto side_of = [](const std::optional<Texture>& texture) { return texture ? texture->finest_side() : 1; };
    const auto wanted =
        static_cast<unsigned>(std::max({side_of(material.color_texture), side_of(material.emission_texture), 64}));
    const int side = std::min(static_cast<int>(std::bit_ceil(wanted)), solid::Texture::largest_side);
    const float step = 1 / static_cast<float>(side);
    return square_of(side, [&](TexelPoint at) {
        const vec2 place = (vec2(at.x, at.y) + 0.5F) * step;
        const vec4 color = material.color_texture ? material.color_texture->at(place, step * step) : vec4(1);
        if (material.least_alpha > 0) { return solid::packed_color(color, color.a >= material.least_alpha ? 1 : 0); }
        const vec3 light =
            material.emission_texture ? vec3(material.emission_texture->at(place, step * step)) : vec3(0);
        const float accent = std::max({light.r, light.g, light.b});
        return solid::packed_color(vec3(color) * (1 - accent) + light, accent);
    });
}

// Strata that are broken into blocks, with lichen as its accent.
Image rock_texture() {
    return square_of(noise_period, [](TexelPoint texel) {
        const vec2 at(texel.x, texel.y);
        const vec2 warped = domain_warped(at, 8, 11, 3);
        const VoronoiCell block = voronoi_cell_at(warped, 5, 12, 4);
        const VoronoiCell chip = voronoi_cell_at(warped, 19, 30, 5);
        const float cracks = 0.42F * smoothstep(2.6F, 0.3F, block.edge) * saturate(0.9F + tiling_noise(at, 7, 7, 6)) +
                             0.16F * smoothstep(1.4F, 0.2F, chip.edge) * chip.trait(1);
        const float grain = fractal_noise(at, 32, 4, 7) - fractal_noise(at + vec2(0, 1.5F), 32, 4, 7);
        const float tone = 0.86F + 0.2F * block.trait(1) + 0.12F * chip.trait(2) + 0.004F * block.from_centre.y +
                           0.008F * chip.from_centre.y + 0.09F * tiling_noise(warped, 3, 48, 8) + 0.26F * grain;
        return solid::packed_color(vec3(pattern_grey * tone * (1 - cracks)),
                                   0.8F * smoothstep(0.15F, 0.6F, fractal_noise(at, 6, 5, 9)));
    });
}

Image noise_texture() {
    return square_of(noise_period, [](TexelPoint texel) {
        const vec2 at(texel.x, texel.y);
        const auto swell = [](vec2 place) { return fractal_noise(place, 24, 3, 12); };
        const vec2 slope = vec2(swell(at + vec2(1, 0)), swell(at + vec2(0, 1))) - swell(at);
        return solid::packed_color({0.5F + 1.8F * slope.x, 0.5F + 0.3F * fractal_noise(at, 64, 3, 11),
                                    0.5F + 0.34F * fractal_noise(domain_warped(at, 12, 7, 13), 6, 6, 10)},
                                   0.5F + 1.8F * slope.y);
    });
}

} // namespace craterline::models

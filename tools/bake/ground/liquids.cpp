#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {

// Its relief is the net of light that ripples throw on a shallow bed, which also breaks up the foam.
MaterialImage water() {
    const auto swell = [](vec2 at) {
        const vec2 pushed = domain_warped(at, 8, 9, 401);
        return 3.4F * tiling_noise(pushed, 5, 12, 402) - 1.5F * std::abs(tiling_noise(pushed, 11, 28, 403)) +
               0.45F * tiling_noise(pushed, 30, 64, 404);
    };
    MaterialImage sheet({noise_period, noise_period});
    for_each_point(sheet.bounds(), [&](TexelPoint texel) {
        const vec2 at = centre_of(texel);
        const float facing = swell(at + vec2{0.3F, 0.5F}) - swell(at - vec2{0.3F, 0.5F});
        const float net = smoothstep(7, 0, voronoi_cell_at(domain_warped(at, 14, 9, 405), 14, 22, 406).edge);
        sheet[texel] = {tone(0.42F + 1.2F * facing) + accent * (0.3F * smoothstep(0.22F, 0.7F, facing)), net * net};
    });
    return sheet;
}

// Its colours are crust, red heat and yellow heat.
MaterialImage lava() {
    const auto raft_at = [](vec2 at) { return voronoi_cell_at(domain_warped(at, 9, 13, 411), 9, 12, 412); };
    const auto heat_at = [&](vec2 at) {
        const float open = 0.15F + 0.5F * smoothstep(-0.5F, 0.7F, fractal_noise(at, 8, 2, 413));
        const float fissure = smoothstep(2, 0, voronoi_cell_at(domain_warped(at, 20, 5, 414), 24, 30, 415).edge);
        return std::max(smoothstep(3 + 17 * open, 0, raft_at(at).edge) * (0.6F + 0.4F * open), 0.4F * fissure * open);
    };
    MaterialImage sheet = HeightCanvas([&](vec2 at) {
                              return HeightTexel{2.2F * fractal_noise(at, 30, 3, 416) - 5 * heat_at(at), tone(0)};
                          }).lit();
    for_each_point(sheet.bounds(), [&](TexelPoint texel) {
        const vec2 at = centre_of(texel);
        const float heat = heat_at(at) * (1 + 0.3F * fractal_noise(domain_warped(at, 12, 14, 417), 24, 2, 418));
        const Pigment glowing = mix(sheet[texel].pigment, tone(1), 0.06F + 0.94F * smoothstep(0, 0.6F, heat));
        sheet[texel] = {mix(glowing, accent, smoothstep(0.5F, 1.15F, heat)), heat};
    });
    return sheet;
}

MaterialImage space() {
    MaterialImage sheet({noise_period, noise_period});
    for_each_point(sheet.bounds(), [&](TexelPoint texel) {
        const vec2 at = centre_of(texel);
        const VoronoiCell star = voronoi_cell_at(at, 13, 13, 421);
        const float size = star.trait(1) * star.trait(2) * star.trait(3);
        const float shine = smoothstep(1.2F + 2.6F * size, 0.2F, length(star.from_centre)) * (0.2F + 1.6F * size);
        sheet[texel].pigment =
            tone(0.3F + 0.2F * fractal_noise(domain_warped(at, 4, 30, 422), 8, 4, 423)) + accent * shine;
    });
    return evened(sheet);
}

} // namespace craterline::ground

#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {
namespace {

float grit(vec2 at, std::uint32_t seed) { return tiling_noise(at, 200, 200, seed); }

// 1 in a crack of a mosaic, which shows only in patches.
float stray_crack(vec2 at, int cells, float rarity, std::uint32_t seed) {
    const float width = 1.7F * smoothstep(rarity, rarity + 0.5F, fractal_noise(at, 5, 2, seed + 1));
    return saturate(width - voronoi_cell_at(domain_warped(at, 16, 6, seed), cells, cells * 4 / 3, seed).edge);
}

// Level shelves with short risers between them, as layered rock weathers.
float shelves(float value) { return value - fraction(value) + smoothstep(0.72F, 1, fraction(value)); }

} // namespace

MaterialImage dirt() {
    HeightCanvas surface([](vec2 at) {
        const float lumps = fractal_noise(at, 6, 3, 1);
        const float rough = smoothstep(-0.4F, 0.5F, fractal_noise(at, 5, 2, 2));
        const float clods = fractal_noise(at, 36, 3, 3);
        const float crust = shelves(1.6F * fractal_noise(domain_warped(at, 24, 4, 7), 13, 3, 6));
        const float crack = 0.45F * stray_crack(at, 21, 0.05F, 4);
        return HeightTexel{
            0.8F * lumps + (0.7F + 0.6F * rough) * clods + 0.7F * crust + 0.22F * grit(at, 5) - 1.2F * crack,
            tone(0.5F + 0.06F * lumps + 0.2F * clods + 0.14F * grit(at, 8)) * (1 - 0.25F * crack)};
    });
    strew_stones(surface, 1500, 1, 2.8F, 11);
    strew_stones(surface, 130, 2.2F, 5.5F, 12);
    return evened(surface.lit());
}

MaterialImage sand() {
    HeightCanvas surface([](vec2 at) {
        const vec2 blown = domain_warped(at, 4, 20, 21);
        const float phase = fraction((blown.x * 9 + blown.y * 26) / noise_period);
        const float ripple = phase < 0.7F ? smoothstep(0, 0.7F, phase) : smoothstep(1, 0.7F, phase);
        const float strength = smoothstep(-0.5F, 0.5F, fractal_noise(at, 5, 2, 22));
        const float dunes = fractal_noise(at, 3, 2, 23);
        return HeightTexel{6 * dunes + 1.7F * ripple * strength + 0.16F * grit(at, 24),
                           tone(0.5F + 0.2F * dunes + 0.2F * (ripple - 0.5F) * strength + 0.2F * grit(at, 25))};
    });
    strew_stones(surface, 160, 0.9F, 3.2F, 26);
    return evened(surface.lit());
}

MaterialImage mud() {
    HeightCanvas surface([](vec2 at) {
        const float damp = fractal_noise(at, 6, 4, 31);
        const float dry = smoothstep(-0.3F, 0.15F, damp);
        const VoronoiCell plate = voronoi_cell_at(domain_warped(at, 20, 4, 32), 17, 22, 33);
        const float crack = smoothstep(2.2F, 0.3F, plate.edge) * dry;
        const float curl = smoothstep(7, 1.5F, plate.edge) * dry;
        const float churn = fractal_noise(at, 24, 3, 34);
        return HeightTexel{3 * damp - 1.8F * crack + 0.5F * curl + 0.7F * churn + 0.15F * grit(at, 35) * dry,
                           tone(0.3F + dry * (0.25F + 0.25F * plate.trait(1)) + 0.15F * churn) * (1 - 0.2F * crack),
                           0.3F * (1 - dry)};
    });
    strew_stones(surface, 200, 1, 4, 36);
    return evened(surface.lit());
}

MaterialImage rocky() {
    HeightCanvas surface([](vec2 at) {
        const VoronoiCell slab = voronoi_cell_at(domain_warped(at, 10, 9, 41), 9, 13, 42);
        const float bare = smoothstep(-0.25F, 0.05F, fractal_noise(at, 6, 3, 43) + slab.trait(1) * 0.7F - 0.3F);
        const float stone = smoothstep(0.8F, 4, slab.edge) * bare;
        const float layers = shelves(2.2F * fractal_noise(at, 10, 4, 44) + slab.trait(4) * 5) - slab.trait(4) * 5;
        const float top = 3 + 2 * slab.trait(2) + slab.from_centre.x * (slab.trait(3) - 0.5F) * 0.2F + 0.9F * layers;
        const Pigment soil = tone(0.3F + 0.35F * fractal_noise(at, 30, 3, 45));
        const Pigment rock =
            mix(accent, tone(0.8F), 0.5F * slab.trait(5) + 0.3F) * (1 + 0.14F * fractal_noise(at, 40, 3, 46));
        return HeightTexel{0.6F * stone * top + 0.7F * fractal_noise(at, 48, 2, 47) + 0.2F * grit(at, 48),
                           mix(soil, rock, smoothstep(0.1F, 0.6F, stone))};
    });
    strew_stones(surface, 1500, 1.2F, 4.5F, 49);
    strew_stones(surface, 40, 4, 10, 50);
    return evened(surface.lit());
}

MaterialImage shingle() {
    HeightCanvas surface([](vec2 at) {
        const float banks = fractal_noise(at, 6, 4, 51);
        return HeightTexel{3 * banks + 0.3F * grit(at, 52), tone(0.55F + 0.3F * banks + 0.25F * grit(at, 53))};
    });
    strew_stones(surface, 2600, 1.2F, 5.5F, 54);
    return evened(surface.lit());
}

MaterialImage snow() {
    HeightCanvas surface([](vec2 at) {
        const vec2 blown = domain_warped({at.x, at.y + at.x}, 5, 16, 61);
        const float drifts = fractal_noise(at, 4, 3, 62);
        const float crests = 1 - std::abs(tiling_noise(blown, 4, 9, 63));
        return HeightTexel{
            5 * drifts + 0.9F * crests * crests + 0.4F * fractal_noise(at, 40, 2, 64) + 0.1F * grit(at, 65),
            tone(0.55F + 0.3F * drifts + 0.2F * crests + 0.1F * grit(at, 66))};
    });
    strew_stones(surface, 40, 1, 4.5F, 67);
    return evened(surface.lit());
}

MaterialImage ice() {
    return HeightCanvas([](vec2 at) {
               const VoronoiCell floe = voronoi_cell_at(domain_warped(at, 12, 4, 71), 5, 7, 72);
               const float crack = std::max(smoothstep(1.5F, 0.2F, floe.edge), 0.7F * stray_crack(at, 15, -0.2F, 73));
               const float frost = smoothstep(
                   0.1F, 0.9F, fractal_noise(at, 5, 5, 74) + 0.35F * tiling_noise({at.x, at.y + at.x}, 4, 70, 75));
               const Pigment clear = tone(0.25F + 0.3F * floe.trait(1) + 0.3F * smoothstep(16, 0, floe.edge) +
                                          0.25F * fractal_noise(at, 8, 4, 76));
               return HeightTexel{frost + floe.trait(2) - 0.5F * crack + 0.1F * frost * grit(at, 77),
                                  mix(clear, accent, std::max(0.55F * crack, 0.5F * frost))};
           })
        .lit();
}

MaterialImage crag() {
    HeightCanvas surface([](vec2 at) {
        const VoronoiCell block = voronoi_cell_at(domain_warped(at, 10, 10, 81), 8, 11, 82);
        const VoronoiCell chip = voronoi_cell_at(domain_warped(at, 20, 4, 83), 22, 28, 84);
        const float mass =
            std::min(block.edge * 1.6F, 8 + 10 * block.trait(1) + block.from_centre.x * (block.trait(2) - 0.5F) * 0.7F -
                                            block.from_centre.y * 0.3F * block.trait(3));
        const float facet = chip.from_centre.x * (chip.trait(1) - 0.5F) + chip.from_centre.y * (chip.trait(2) - 0.5F);
        const float weather = fractal_noise(at, 16, 4, 85);
        return HeightTexel{mass + 0.4F * facet + 1.5F * shelves(2 * weather) + 0.3F * grit(at, 86),
                           mix(tone(0.1F + mass / 26 + 0.25F * weather), accent,
                               0.6F * smoothstep(0.1F, 0.6F, fractal_noise(at, 9, 5, 87)))};
    });
    return evened(surface.lit());
}

} // namespace craterline::ground

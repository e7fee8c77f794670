#include "recipes.hpp"
#include "surface.hpp"

namespace craterline::ground {

// Creep between its vessels, which the painter adds: swollen lobes with wet creases, a net of capillaries and blisters.
MaterialImage flesh() {
    return evened(HeightCanvas([](vec2 at) {
                      const vec2 pushed = domain_warped(at, 7, 24, 501);
                      const VoronoiCell lobe = voronoi_cell_at(pushed, 10, 13, 502);
                      const float crease = 1 - saturate(lobe.edge / 17);
                      const float lobed = smoothstep(-0.5F, 0.4F, fractal_noise(at, 5, 2, 503));
                      const float dome = (1 - crease * crease) * mix(0.15F, 0.9F, lobed);
                      const float wrinkles = std::abs(tiling_noise(pushed, 26, 34, 504));
                      const float capillary = std::max(
                          smoothstep(2.2F + 2.6F * fractal_noise(at, 6, 2, 508), -0.5F,
                                     voronoi_cell_at(domain_warped(at, 12, 11, 509), 6, 7, 505).edge - 1.2F),
                          0.5F * smoothstep(2, 0, voronoi_cell_at(domain_warped(at, 22, 6, 510), 15, 18, 511).edge) *
                              (1.1F - lobed));
                      const VoronoiCell blister = voronoi_cell_at(at, 19, 23, 506);
                      const float radius = blister.trait(1) < 0.16F * lobed ? 3 + 5 * blister.trait(2) : 0.01F;
                      const float bubble =
                          std::sqrt(saturate(1 - dot(blister.from_centre, blister.from_centre) / (radius * radius)));
                      return HeightTexel{3.8F * dome * (1 - 0.5F * capillary) + 1.2F * wrinkles * (1.2F - lobed) +
                                             3 * capillary + 0.6F * radius * bubble +
                                             0.1F * tiling_noise(at, 130, 130, 507),
                                         tone(0.34F - 0.22F * crease * lobed + 0.2F * lobe.trait(1) * dome +
                                              0.14F * wrinkles + 0.4F * capillary + 0.4F * bubble),
                                         0.6F};
                  }).lit());
}

} // namespace craterline::ground

#include "bake/effects/haze.hpp"

namespace craterline::effects {
namespace {

constexpr float texels_per_footprint = 40;
constexpr int bloom_passes = 12;
constexpr int shadow_passes = 2;

// Each pass spreads by one texel.
void blur(EffectCanvas& canvas, int passes) {
    for (int pass = 0; pass < 2 * passes; ++pass) {
        const EffectCanvas before = canvas;
        const TexelPoint step{pass % 2, 1 - pass % 2};
        for_each_point(canvas.area().grown(-1), [&](TexelPoint at) {
            const EffectTexel mean = blend(blend(before[at - step], before[at + step], 0.5F), before[at], 1.0F / 3);
            canvas[at].light = mean.light;
            if (pass < 2 * shadow_passes) { canvas[at].matter = mean.matter; }
        });
    }
}

// Where on the ground, in the view, the sun in the north-west puts the shadow of a point.
vec2 shadow_of(vec3 view) { return vec2(view) + std::max(height_of(view), 0.0F) * vec2(0.4F, view_cosine + 0.1F); }

template <class Visit>
void for_each_solid(const EffectCanvas& volume, Visit visit) {
    for_each_point(volume.area(), [&](TexelPoint at) {
        const EffectTexel& spot = volume[at];
        if (spot.matter.a < 0.01F) { return; }
        visit(spot, vec3((vec2(at.x, at.y) + 0.5F) / volume.scale(), spot.depth / spot.matter.a));
    });
}

} // namespace

EffectCanvas render_haze(const EffectCanvas& volume, const ParticleSystem& effect) {
    const float scale = texels_per_footprint / static_cast<float>(effect.footprint.width);
    Extent extent;
    for_each_solid(volume, [&](const EffectTexel&, vec3 view) {
        extent = extent.joined(Extent::around(view, 1)).joined(Extent::around(shadow_of(view), 1));
    });
    if (extent.empty()) { return {{}, scale}; }

    EffectCanvas haze(extent.texels(scale).grown(bloom_passes - 2), scale);
    const float share = square(scale / volume.scale());
    const auto under = [&](vec2 point) -> EffectTexel& {
        return haze[{floor_to_int(point.x * scale), floor_to_int(point.y * scale)}];
    };
    for_each_solid(volume, [&](const EffectTexel& spot, vec3 view) {
        under(view).light += spot.light * (std::max(spot.light.g, spot.light.b) * share * effect.bloom) * spot.light;
        under(shadow_of(view)).matter.a += spot.matter.a * share * saturate(1 - spot.light.r);
    });
    blur(haze, bloom_passes);
    haze.paint(haze.extent(),
               [&](EffectTexel& spot, vec2) { spot.matter.a = effect.shadow * (1 - std::exp(-2 * spot.matter.a)); });
    return haze;
}

} // namespace craterline::effects

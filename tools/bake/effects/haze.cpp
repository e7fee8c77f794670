#include "bake/effects/haze.hpp"

#include "base/math/blur.hpp"

namespace craterline::effects {
namespace {

constexpr float texels_per_footprint = 40;
constexpr int bloom_passes = 12;
constexpr int shadow_passes = 2;

// Each pass spreads by one texel.
template <class Value>
void blur(EffectCanvas& canvas, Value EffectTexel::* plane, int passes) {
    const TexelPoint corner = canvas.area().corner();
    Grid<Value, Texels> values(canvas.area().size());
    for_each_point(values.bounds(), [&](TexelPoint at) { values[at] = canvas[corner + at].*plane; });
    for (int pass = 0; pass < passes; ++pass) { values = box_blurred(std::move(values), {3, 3}); }
    for_each_point(values.bounds().grown(-1), [&](TexelPoint at) { canvas[corner + at].*plane = values[at]; });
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
    blur(haze, &EffectTexel::light, bloom_passes);
    blur(haze, &EffectTexel::matter, shadow_passes);
    haze.paint(haze.extent(),
               [&](EffectTexel& spot, vec2) { spot.matter.a = effect.shadow * (1 - std::exp(-2 * spot.matter.a)); });
    return haze;
}

} // namespace craterline::effects

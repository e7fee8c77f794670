// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_LIGHTING) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_LIGHTING
#undef CRATERLINE_LIGHTING
#else
#define CRATERLINE_LIGHTING
#endif

#include "draw/mesh/fragments.hpp"
#include "draw/mesh/shaders/surface.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

// Linear light leaving a surface. The numbers here are the look, set by eye.
struct Radiance {
    Triple color;
    Floats team; // the share of `color` that takes the player's
    Triple emission;
};

// GGX.
HWY_INLINE Floats highlight(Floats alignment, Floats roughness) {
    constexpr float brightest = 14;
    const Floats squared = roughness * roughness;
    const Floats spread = alignment * alignment * (squared - 1) + 1;
    return min(0.25F * squared / (spread * spread), brightest);
}

// What a mirror would show: earth, a bright horizon, then sky.
HWY_INLINE Triple surroundings(Floats up) {
    const Triple sky = mix(Triple(vec3(0.8F, 0.76F, 0.7F)), vec3(0.24F, 0.32F, 0.48F), smoothstep(0.05F, 0.7F, up));
    return mix(Triple(vec3(0.13F, 0.1F, 0.07F)), sky, smoothstep(-0.4F, 0.1F, up));
}

// Of a quadratic B-spline.
HWY_INLINE std::array<Floats, 3> tap_weights(Floats t) {
    return {0.5F * (1 - t) * (1 - t), 0.5F + t * (1 - t), 0.5F * t * t};
}

// Percentage-closer filtering. `plane` is the face's normal.
HWY_NOINLINE inline Floats sunlit(const SceneLights& lights, const Triple& position, const Triple& plane) {
    // Lifted off the surface by more than the filter's reach, so that a slope does not shade itself.
    // texels
    constexpr float lift = 1.35F;
    constexpr float bias = 0.6F;
    const Size size = lights.shadow_map.size();
    const Triple place = moved(lights.to_shadow_map, position + plane * (lift * lights.shadow_texel));
    const Floats x = min(max(place.x, 1), static_cast<float>(size.width - 2));
    const Floats y = min(max(place.y, 1), static_cast<float>(size.height - 2));
    const std::array across = tap_weights(x - floats(truncated(x)));
    const std::array down = tap_weights(y - floats(truncated(y)));
    const Ints first = hn::Sub(hn::Add(hn::Mul(truncated(y), ints(size.width)), truncated(x)), ints(size.width + 1));
    const Floats own = place.z + bias * lights.shadow_texel;
    Floats lit = 0;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            lit = lit + select(own < gather(&lights.shadow_map[{column, row}], first), 0, across[column] * down[row]);
        }
    }
    return lit;
}

// `n` and `plane` are the surface's normal and the face's, in model space.
inline Radiance radiance_of(const SceneLights& lights, const SurfacePoints& surface, const MeshPoints& spot,
                            const Triple& n, const Triple& plane) {
    const Floats open = spot.openness * (0.3F + 0.7F * spot.openness);
    const Floats slant = max(dot(n, lights.sun), 0);
    const Floats sun_share =
        any(slant > 0) ? slant * sunlit(lights, spot.in_model, plane) * (0.55F + 0.45F * open) : slant;
    const Triple sun = Triple(vec3(2.1F, 1.86F, 1.5F)) * sun_share;
    const Triple fill = Triple(vec3(0.56F, 0.52F, 0.48F)) * (saturate(dot(n, lights.fill)) * open);
    const Triple sky = mix(Triple(lights.bounce), vec3(0.25F, 0.32F, 0.46F), 0.5F + 0.5F * n.z) * open;
    const Triple scattered = surface.color * (sun + fill + sky) * (1 - 0.55F * surface.metal);

    const Floats facing = saturate(dot(n, lights.eye));
    const Floats grazing = (1 - facing) * (1 - facing);
    const Floats roughness = 0.08F + 0.6F * (1 - surface.gloss) * (1 - surface.gloss);
    const Triple mirrored =
        sun * highlight(saturate(dot(n, normalize(lights.sun + lights.eye))), roughness) +
        fill * (0.5F * highlight(saturate(dot(n, normalize(lights.fill + lights.eye))), roughness + 0.1F)) +
        surroundings(2 * facing * n.z - lights.eye.z) * (0.6F * open);
    const Triple rim = Triple(vec3(0.3F, 0.42F, 0.6F)) * (saturate(dot(n, lights.rim)) * grazing * open);
    const Triple sheen =
        mirrored * (surface.gloss * (0.07F + 0.2F * grazing * grazing)) + rim * (surface.color + vec3(0.2F));
    const Triple color = scattered + mirrored * surface.color * surface.metal + sheen;
    // A lamp is brightest where it is seen squarely, which gives it a core and a shape.
    return {color, saturate(surface.team * (1 - sheen.y / (max(color.y, 0) + 1e-5F))),
            surface.emission * (0.35F + 0.65F * facing * facing)};
}

HWY_INLINE Floats displayed(const float* curve, Floats light) {
    return gather(curve, truncated(sqrt(saturate(light * (1 / ToneCurve::brightest))) * ToneCurve::steps));
}
HWY_INLINE Triple displayed(const float* curve, const Triple& light) {
    return {displayed(curve, light.x), displayed(curve, light.y), displayed(curve, light.z)};
}

HWY_INLINE Triple load(const FragmentBatch::Rows& rows, int i) {
    return {load(&rows[0][i]), load(&rows[1][i]), load(&rows[2][i])};
}
HWY_INLINE void store(const Triple& value, FragmentBatch::Rows& rows, int i) {
    store(value.x, &rows[0][i]);
    store(value.y, &rows[1][i]);
    store(value.z, &rows[2][i]);
}

// Lanes past the batch's end hold earlier fragments, which do no harm.
inline void shade_batch(const MeshInstance& instance, const PatternTile* tile, const SceneLights& lights,
                        FragmentBatch& batch) {
    const float* const curve = ToneCurve::table();
    const mat3 for_normals = transpose(inverse(mat3(instance.transform)));
    for (int i = 0; i < batch.count; i += lane_count) {
        const Triple position = load(batch.position, i);
        const MeshPoints spot{position,
                              normalised(load(batch.normal, i)),
                              load(batch.face_normal, i),
                              load(&batch.around[i]),
                              load(&batch.along[i]),
                              load(&batch.edge[i]),
                              load(&batch.openness[i]),
                              moved(instance.transform, position)};
        SurfacePoints surface = fresh_surface(instance, tile, spot);
        if (batch.is_textured) {
            surface.color = surface.color * load(batch.color_factor, i);
            surface.emission = surface.emission * load(batch.emission_factor, i);
            surface.metal = surface.metal * load(&batch.metal_factor[i]);
            surface.gloss = 1 - (1 - surface.gloss) * load(&batch.roughness_factor[i]);
        }
        weather(instance, spot, surface);
        const Radiance light = radiance_of(lights, surface, spot, normalised(turned(for_normals, surface.normal)),
                                           normalised(turned(for_normals, spot.face_normal)));
        const Triple color = displayed(curve, light.color);
        store(color, batch.color, i);
        store(light.team, &batch.team[i]);
        // A bright lamp burns out to white.
        const Floats white = 0.06F * (light.emission.x + light.emission.y + light.emission.z);
        store(any(white > 0) ? displayed(curve, light.color + light.emission + grey(white * white)) - color : Triple(),
              batch.glow, i);
    }
}

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

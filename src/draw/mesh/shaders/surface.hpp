// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_SURFACE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SURFACE
#undef CRATERLINE_SURFACE
#else
#define CRATERLINE_SURFACE
#endif

#include "draw/mesh/shaders/markings.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

// What light meets at a point. Colours are linear, and the numbers here are the look, set by eye.
struct SurfacePoints {
    Triple color;
    Triple normal; // in the mesh's own space
    Triple emission;
    Floats metal, gloss, team;
};

// Two octaves of noise, which all that follows shares.
struct Grain {
    Triple place;
    Floats broad, fine;
};

// Paint leaves edges first.
HWY_INLINE void wear(float amount, const MeshPoints& spot, const Grain& grain, SurfacePoints& surface) {
    const Floats exposure = spot.edge * 2.1F + 0.55F * grain.fine - 0.32F * grain.broad + 1.3F * amount;
    const Floats worn =
        smoothstep(2.1F, 2.7F, exposure) * smoothstep(0.3F, 0.7F, spot.openness) * (0.45F + 0.5F * amount);
    surface.color = mix(surface.color, vec3(0.42F, 0.41F, 0.39F), worn);
    surface.metal = mix(surface.metal, 0.6F, worn);
    surface.team = surface.team * (1 - worn);
}

// Dirt gathers in hollows, near the ground and in streaks down walls.
HWY_INLINE void soil(float amount, const MeshPoints& spot, const Grain& grain, SurfacePoints& surface) {
    const Mask is_wall = abs(spot.normal.z) < 0.85F;
    const Floats streak =
        any(is_wall) ? select(is_wall, noise_value(grain.place * vec3(2.2F, 2.2F, 0.22F)), grain.broad) : grain.broad;
    const Floats gathered =
        0.34F + 0.17F * grain.broad + 0.17F * streak + 0.08F * grain.fine + 0.7F * (0.85F - spot.openness);
    const Floats dirt = amount * saturate(gathered + 0.4F * smoothstep(4, 0, abs(spot.in_model.z)));
    const Floats mottling = min(max(0.09F * grain.fine - 0.1F * grain.broad, -0.4F), 0.4F);
    surface.color = mix(surface.color, surface.color * vec3(0.2F, 0.15F, 0.1F) + vec3(0.016F, 0.01F, 0.005F), dirt) *
                    (1 + amount * mottling);
    surface.gloss = surface.gloss * (1 - 0.6F * dirt);
    surface.team = surface.team * (1 - 0.25F * dirt);
}

HWY_INLINE void scorch(const SurfaceState& state, const MeshPoints& spot, const Grain& grain, SurfacePoints& surface) {
    const Floats burn =
        noise_value(spot.in_model * 0.17F) + 0.3F * grain.broad + 0.12F * grain.fine + (3 * state.scorch - 1.9F);
    const Floats soot = mix(0.6F * state.scorch, 0.98F, smoothstep(-0.6F, 0.5F, burn));
    surface.color = mix(surface.color, vec3(0.015F, 0.013F, 0.012F), soot);
    surface.gloss = surface.gloss * (1 - soot);
    surface.team = surface.team * (1 - soot * soot);
    const Floats ember = smoothstep(0.6F, 1.6F, burn - 1.2F * (state.scorch - 0.5F)) *
                         smoothstep(0.22F, 0, abs(grain.broad + 0.25F * grain.fine)) * smoothstep(-0.8F, 1, grain.fine);
    surface.emission =
        surface.emission + Triple(vec3(2.2F, 0.36F, 0.03F)) * (ember * (0.6F + 0.4F * std::min(state.glow, 1.0F)));
}

// Being built, burnt or torn open.
HWY_INLINE void transmute(const SurfaceState& state, const MeshPoints& spot, const Grain& grain,
                          SurfacePoints& surface) {
    if (state.bare > 0) {
        const Floats lightness = sqrt(max(dot(surface.color, vec3(0.3F, 0.5F, 0.2F)), 0));
        surface.color =
            mix(surface.color, Triple(vec3(0.26F, 0.24F, 0.22F)) * lightness, state.bare * (1 - surface.team));
    }
    if (state.raw > 0) {
        const Floats soaked = state.raw * smoothstep(-2, 0.6F, grain.broad);
        surface.color = mix(surface.color, vec3(0.085F, 0.012F, 0.014F), soaked);
        surface.gloss = mix(surface.gloss, 0.8F, soaked);
        surface.team = surface.team * (1 - soaked);
    }
    if (state.scorch > 0) { scorch(state, spot, grain, surface); }
    if (state.charge > 0) {
        const Floats lines = 0.25F + spot.edge + smoothstep(0.3F, 0, abs(grain.broad));
        surface.emission = surface.emission + Triple(vec3(0.12F, 0.5F, 1)) * (state.charge * lines);
        surface.color = surface.color * (1 - 0.8F * state.charge);
        surface.team = surface.team * (1 - state.charge);
    }
}

// As it was painted.
inline SurfacePoints fresh_surface(const MeshInstance& instance, const PatternTile* tile, const MeshPoints& spot) {
    const Material& material = *instance.material;
    const Marking marking = marking_at(instance, tile, spot);
    Floats accent = marking.accent;
    if (material.tip > 0) {
        accent = max(accent, smoothstep(1 - material.tip, 1, spot.position.z / instance.mesh->length + 0.5F));
    }
    const Triple color = mix(Triple(material.color), material.color2, accent) * marking.tone;
    const Floats glow = mix(material.glow, material.glow2, accent);
    // A lamp's colour is mostly its light, so it goes dark when switched off.
    return {.color = color * (1 - 0.75F * saturate(glow - 0.4F)),
            .normal = spot.normal - marking.slope + spot.normal * dot(marking.slope, spot.normal),
            .emission = (color * glow + material.emission) * instance.state.glow,
            .metal = material.metal,
            .gloss = material.gloss,
            .team = mix(material.team, material.team2, accent)};
}

inline void weather(const MeshInstance& instance, const MeshPoints& spot, SurfacePoints& surface) {
    constexpr float broad_scale = 0.6F;
    constexpr float fine_scale = 2.7F;
    const Material& material = *instance.material;
    const SurfaceState& state = instance.state;
    const std::uint32_t seed = instance.seed;
    Grain grain{spot.position + vec3(seed * 7 % 61, seed * 13 % 53, seed * 5 % 47)};
    if (material.bump > 0) {
        const Quad broad = noise_with_gradient(grain.place * broad_scale);
        const Quad fine = noise_with_gradient(grain.place * fine_scale);
        const Triple slope = (broad.first * 0.16F + fine.first * 0.24F) * material.bump;
        surface.normal = surface.normal - slope + spot.normal * dot(slope, spot.normal);
        grain.broad = broad.last;
        grain.fine = fine.last;
    } else if (material.wear + material.grime + state.raw + state.scorch + state.charge > 0) {
        grain.broad = noise_value(grain.place * broad_scale);
        grain.fine = noise_value(grain.place * fine_scale);
    }
    if (material.wear > 0) { wear(material.wear, spot, grain, surface); }
    if (material.grime > 0) { soil(material.grime, spot, grain, surface); }
    transmute(state, spot, grain, surface);
}

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_SKY) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_SKY
#undef CRATERLINE_SOLID_SKY
#else
#define CRATERLINE_SOLID_SKY
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// The numbers here are the look, set by eye. Solid.hlsli has the same for a GPU.

constexpr float highest_hills = 0.1F;

inline vec3 towards_sun() { return normalize(vec3(-shadow_drift, 1)); }

// With neither clouds nor sun.
HWY_INLINE Triple clear_sky(const Atmosphere& air, Floats up) {
    return mix(Triple(air.haze), air.zenith, up / (0.16F + 0.84F * up));
}

HWY_INLINE Floats starlight(const Triple& way) {
    constexpr float cells = 260;
    const Triple place = way * cells + vec3(cells + 1);
    const Ints x = truncated(place.x);
    const Ints y = truncated(place.y);
    const Ints z = truncated(place.z);
    Ints hash = sum(sum(product(x, words(0x9E3779B1)), product(y, words(0x85EBCA77))), product(z, words(0xC2B2AE3D)));
    hash = product(hn::Xor(hash, shifted_down<15>(hash)), words(0x846CA68B));
    const Floats luck = floats(shifted_down<16>(hash)) * (1.0F / 65536);
    const Triple off = place - Triple(floats(x), floats(y), floats(z)) - vec3(0.5F);
    return saturate(1 - luck * 70) * saturate(1.3F - 4 * dot(off, off));
}

HWY_INLINE Floats elevation_of(const Atmosphere& air, const Triple& way) {
    return air.stars > 0 ? abs(way.z) : max(way.z, 0);
}

// `way` is one long. Clouds lie on a plane, so they crowd together towards the horizon.
HWY_INLINE Floats cloud_thickness(const Atmosphere& air, const Triple& way) {
    const Floats spread = 0.11F / (0.13F + elevation_of(air, way));
    return sample(*air.noise, way.x * spread + air.wind.x, way.y * spread + air.wind.y).first.z * (1 / whole) +
           (air.cover - 1);
}

// Hills stand in the haze of the horizon.
HWY_INLINE Triple sky_at(const Atmosphere& air, vec3 sun, const Triple& way, Floats thickness) {
    const bool is_space = air.stars > 0;
    const Floats up = elevation_of(air, way);
    const Floats sunward = max(dot(way, sun), 0);
    const Floats near_sun = sunward * sunward * (sunward * sunward);
    const Triple cloud = mix(Triple(air.cloud), air.hills, saturate(1.7F * thickness - 0.12F) * (1 - 0.6F * near_sun));
    const Triple clear = clear_sky(air, up) + Triple(air.sunlight) * (0.07F * near_sun * near_sun * saturate(8 * up) +
                                                                      saturate((sunward - 0.9988F) * 1500));
    Triple color = mix(clear, cloud, 0.92F * smoothstep(0, 0.22F, thickness) * smoothstep(0.02F, 0.16F, up));
    if (is_space) { return color + grey(starlight(way) * air.stars); }
    if (!any(up < highest_hills)) { return color; }
    const Floats run = 0.3F / sqrt(max(1 - way.z * way.z, 0.01F));
    const Floats top = sample(*air.noise, way.x * run, way.y * run).first.z * (highest_hills / whole) - 0.012F;
    return mix(color, mix(Triple(air.haze), air.hills, 0.5F * smoothstep(0, 0.07F, up)), saturate((top - up) * 500));
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_LIGHT) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_LIGHT
#undef CRATERLINE_SOLID_LIGHT
#else
#define CRATERLINE_SOLID_LIGHT
#endif

#include "draw/solid/shaders/faces.hpp"
#include "draw/solid/shaders/sky.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// The colours of the ground and of faces. The numbers here are the look, set by eye; Solid.hlsli has the same.

// Where a vector of pixels looks.
struct Sightlines {
    static HWY_INLINE Sightlines along(const Triple& ray, Floats depth, vec3 eye) {
        const Floats level = ray.x * ray.x + ray.y * ray.y;
        const Floats length = sqrt(level + ray.z * ray.z);
        return {ray * (1 / length), depth, depth * length, ray * depth + eye, depth * sqrt(level)};
    }

    Triple way; // one long
    Floats depth, range;
    Triple place;    // in the world
    Floats distance; // along the ground
};

// Where the ground is sampled: in one level, and for a share of 256 in the next.
struct GroundPlaces {
    Ints level, share;
    Ints across, down; // in 256ths of the finest level's texels
    Samples fine;
};

class Shader {
public:
    explicit Shader(const TileWork& work)
        : scene_(work.scene), air_(work.scene.air), shadows_(work.shadows), sun_(towards_sun()) {}

    vec3 sun() const { return sun_; }

    // The light of shots and blasts, and what the fog leaves.
    HWY_INLINE Quad local_light(const Sightlines& seen) const {
        const LightMap& map = scene_.light;
        if (map.texels.empty()) { return {Triple(), 1}; }
        const Quad texel =
            unpacked(bilinear(map.texels.pixels().data(), map.texels.width(),
                              clamped((seen.place.x - map.corner.x) * (1.0F / tile_side), map.texels.width()),
                              clamped((seen.place.y - map.corner.y) * (1.0F / tile_side), map.texels.height())));
        return {texel.first * (LightMap::brightest / whole), texel.last * (1 / whole)};
    }

    // How much of the sun reaches a place. `normal` lifts it off its own surface.
    HWY_INLINE Floats sunlit(const Sightlines& seen, const Triple& normal) const {
        const ShadowMap& near = scene_.shadows[0];
        const ShadowMap& far = scene_.shadows[1];
        const Floats past_near = saturate((seen.distance * (1 / near.reach) - 0.8F) * 5);
        const Floats past_far = saturate((seen.distance * (1 / far.reach) - 0.7F) * (1 / 0.3F));
        Floats shade = 0;
        if (any(past_near < 1)) { shade = shade_in(0, seen.place, normal) * (1 - past_near); }
        if (any(hn::And(past_near > 0, past_far < 1))) {
            shade = shade + shade_in(1, seen.place, normal) * (past_near * (1 - past_far));
        }
        return 1 - shade;
    }

    // A row of pixels covers far more ground than a column does. The level lies between the two, and is never finer
    // than one that reaches so far.
    HWY_INLINE GroundPlaces ground_places(const Sightlines& seen, Floats fall) const {
        constexpr float longest_texel = 0.3F; // of what a row covers
        constexpr float blend_from = 0.6F;
        const GroundMap& map = scene_.ground;
        const Floats row_covers = seen.depth * (fall * seen.depth + 1 / scene_.lens.focal_length);
        const Floats by_reach =
            (seen.distance + GroundMap::margin) * (4 * GroundMap::finest_density / static_cast<float>(map.side));
        const Floats exact =
            clamp(rough_log2(max(row_covers * (2 * longest_texel * GroundMap::finest_density), by_reach)),
                  static_cast<float>(map.first_level), GroundMap::levels - 1);
        const Ints level = rounded(exact - 0.499F);
        const Ints share = rounded(max(exact - floats(level) - blend_from, 0) * (256 / (1 - blend_from)));
        const Ints across = truncated(seen.place.x * (256 * GroundMap::finest_density));
        const Ints down = truncated(seen.place.y * (256 * GroundMap::finest_density));
        return {level, share, across, down, ground_samples(across, down, level)};
    }

    HWY_INLINE Quad ground_texel(const GroundPlaces& places) const {
        const GroundMap& map = scene_.ground;
        const Channels fine = over_256(places.fine.from(map.texels, map.side + 1));
        if (all(same(places.share, ints(0)))) { return unpacked(times(fine, ints(256))); }
        const Ints next = hn::Min(hn::Add(places.level, ints(1)), ints(GroundMap::levels - 1));
        return unpacked(mixed(fine,
                              over_256(ground_samples(places.across, places.down, next).from(map.texels, map.side + 1)),
                              places.share));
    }

    // Grit, which is finer than the ground is painted. It is 0 on average, and fades with distance.
    HWY_INLINE Floats grain(const Sightlines& seen) const {
        constexpr float gritty_within = 150;
        const Floats grit = saturate(1 - seen.range * (768 / (gritty_within * scene_.lens.focal_length)));
        if (!any(grit > 0)) { return 0; }
        return (sample(*air_.noise, seen.place.x * 0.027F, seen.place.y * 0.027F).first.y * (1 / whole) - 0.5F) * grit;
    }

    // As it was painted, and wetted. `lit` is from `sunlit`.
    HWY_INLINE Triple ground(const Sightlines& seen, const Quad& texel, Floats grain, Floats lit,
                             const Triple& local) const {
        const Floats wetness = texel.last * (1.0F / 256);
        const Triple color = texel.first * ((1 + grain * saturate(1 - wetness * 0.01F)) * (1 / whole)) *
                             (mix(Triple(vec3(0.47F, 0.51F, 0.62F)), vec3(1), lit) + local * 0.5F);
        const Mask is_wet = wetness > 1;
        return any(is_wet) ? select(is_wet, wetted(seen, color, wetness, lit), color) : color;
    }

    HWY_INLINE Triple face(const Sightlines& seen, const FacePoints& face, const Paint& paint, Floats lit,
                           const Triple& local) const {
        const Triple& n = face.normal;
        const Floats gloss = share_in(face.finish.fourth, 0);
        const Floats metal = share_in(face.finish.fourth, 1);
        const Floats sun_share = max(dot(n, sun_), 0) * lit;
        const Floats facing = saturate(0 - dot(n, seen.way));
        const Triple light = Triple(air_.sunlight) * sun_share +
                             mix(Triple(air_.bounce), air_.skylight, 0.5F + 0.5F * n.z) * (0.7F + 0.9F * facing) +
                             local;
        const Floats alignment = saturate(dot(n, normalised(Triple(sun_) - seen.way)));
        const Floats rough = 0.12F + 0.6F * (1 - gloss) * (1 - gloss);
        const Floats spread = alignment * alignment * (rough * rough - 1) + 1;
        const Floats highlight = min(0.25F * rough * rough / (spread * spread), 5) * sun_share;
        const Floats grazing = (1 - facing) * (1 - facing);
        const Triple mirrored =
            Triple(air_.sunlight) * highlight +
            mix(Triple(air_.bounce), air_.haze * air_.haze, saturate(2 * (seen.way.z + 2 * facing * n.z) + 0.6F));
        const Triple own = paint.albedo * paint.albedo;
        const Triple linear = own * (light * (1 - 0.5F * metal) + mirrored * (0.7F * metal)) +
                              mirrored * (gloss * (0.03F + 0.14F * grazing * grazing));
        // What glows is hottest where it faces the eye, or it would look flat.
        const Floats core = facing * facing * (facing * facing);
        return root(linear) * (1 - 0.7F * min(paint.glow, 1)) + paint.albedo * (paint.glow * (0.8F + 0.7F * facing)) +
               grey(0.4F * core * paint.glow * paint.glow) + color_in(face.finish.third) * (0.3F + 1.2F * grazing);
    }

    HWY_INLINE Triple through_haze(const Sightlines& seen, const Triple& color) const {
        const Floats share = min(seen.distance * (1 / farthest), 1);
        const Floats clarity = (1 - share * share) * (1 - 0.3F * share); // as `clarity_at` has it
        return color * clarity + Triple(air_.haze) * (1 - clarity);
    }

private:
    // Bilinear percentage-closer filtering.
    HWY_INLINE Floats shade_in(std::size_t index, const Triple& place, const Triple& normal) const {
        const ShadowMap& map = scene_.shadows[index];
        const HeightView heights = shadows_[index];
        const Triple lifted = place + normal * (0.5F + 0.9F / map.density);
        const Floats across = (lifted.x + lifted.z * shadow_drift.x - map.corner.x) * map.density - 0.5F;
        const Floats down = (lifted.y + lifted.z * shadow_drift.y - map.corner.y) * map.density - 0.5F;
        const Mask is_inside = min(min(across, down), min(static_cast<float>(heights.width - 1) - across,
                                                          static_cast<float>(heights.height - 1) - down)) > 0;
        if (!any(is_inside)) { return 0; }
        const Tap x = clamped(across, heights.width);
        const Tap y = clamped(down, heights.height);
        const IntRow at = stored(hn::Add(hn::Mul(y.first, ints(static_cast<int>(heights.stride))), x.first));
        const Floats own = lifted.z + (Projection::abyss + 0.3F);
        const auto along = [&](const float* row) HWY_ATTR {
            const Pairs pairs = pairs_in(row, at);
            const auto share_under = [&](Ints caster, Ints share) HWY_ATTR {
                return select_words(own < hn::BitCast(FloatTag(), caster), share, ints(0));
            };
            return hn::Add(share_under(pairs.first, hn::Sub(ints(256), x.share)), share_under(pairs.second, x.share));
        };
        return mix(floats(along(heights.row(0))), floats(along(heights.row(1))), floats(y.share) * (1.0F / 256)) *
               select(is_inside, 1.0F / 256, 0);
    }

    HWY_INLINE Samples ground_samples(Ints across, Ints down, Ints level) const {
        const GroundMap& map = scene_.ground;
        const auto tap = [&](Ints finest) HWY_ATTR {
            return repeating(difference(hn::Shr(finest, level), ints(128)), ints(map.side - 1));
        };
        return Samples::at(tap(across), tap(down), map.side + 1,
                           hn::Mul(hn::Sub(level, ints(map.first_level)), ints(static_cast<int>(map.level_texels()))));
    }

    // Water mirrors the sky, creep only glistens, and the void shows what is beyond.
    HWY_NOINLINE Triple wetted(const Sightlines& seen, const Triple& color, Floats wetness, Floats lit) const {
        const Floats water =
            saturate((wetness - (GroundMap::wet + 10)) * (1.0F / (GroundMap::water - GroundMap::wet - 10)));
        const Floats x = seen.place.x * 0.0034F;
        const Floats y = seen.place.y * 0.0034F;
        const Mask flows = water > 0;
        const Quad one =
            sample(*air_.noise, x + select(flows, air_.ripples.x, 0), y + select(flows, air_.ripples.y, 0));
        Floats east = one.first.x * (2 / whole) - 1;
        Floats south = one.last * (2 / whole) - 1;
        if (any(flows)) {
            const Quad other = sample(*air_.noise, 1.7F * y - air_.ripples.x, 1.7F * x + air_.ripples.y);
            east = select(flows, 0.6F * east + (other.last * (1 / whole) - 0.5F), east);
            south = select(flows, 0.6F * south + (other.first.x * (1 / whole) - 0.5F), south);
        }
        const Floats steepness = mix(0.55F, 0.13F, water) * 260 / (260 + seen.range);
        const Triple n = normalised({east * steepness, south * steepness, 1});
        const Floats facing = saturate(0 - dot(n, seen.way));
        Triple way = seen.way + n * (2 * facing);
        way.z = abs(way.z);
        const Floats grazing = (1 - facing) * (1 - facing);
        const Floats glint = saturate((dot(way, sun_) - 0.93F) * (1 / 0.07F));
        const Triple sky =
            any(flows) ? select(flows, sky_at(air_, sun_, way, cloud_thickness(air_, way)), clear_sky(air_, way.z))
                       : clear_sky(air_, way.z);
        const Floats damp = saturate(wetness * (1.0F / GroundMap::wet));
        const Triple mirrored =
            mix(color, sky, (0.06F + 0.24F * water + 0.66F * grazing * grazing) * mix(0.2F * damp, 0.85F, water)) +
            Triple(air_.sunlight) * (0.3F * damp * lit * glint * glint * (glint * glint));
        const Mask is_void = wetness > (GroundMap::water + GroundMap::space) / 2.0F;
        return any(is_void) ? select(is_void, sky_at(air_, sun_, seen.way, cloud_thickness(air_, seen.way)), mirrored)
                            : mirrored;
    }

    const Scene& scene_;
    const Atmosphere& air_;
    std::array<HeightView, 2> shadows_;
    vec3 sun_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

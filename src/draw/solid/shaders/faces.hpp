// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_FACES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_FACES
#undef CRATERLINE_SOLID_FACES
#else
#define CRATERLINE_SOLID_FACES
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// What a mesh's face has at a pixel. A pixel's place in the world follows from its depth, and all else is linear in
// that place, so no clipping or perspective comes into it.

// Worked out when a face is first found to show.
struct FaceSetup {
    HWY_FLATTEN FaceSetup(const Triangle& triangle, const Lens& lens) {
        const MeshDraw& draw = *triangle.draw;
        const Finish& finish = draw.finish;
        std::array<const Vertex*, 3> own{};
        std::array<vec3, 3> places{};
        for (std::size_t i = 0; i < own.size(); ++i) {
            own[i] = &draw.mesh->vertices[draw.range.first_vertex + draw.mesh->corners[triangle.first_corner + i]];
            places[i] = draw.transform * vec4(own[i]->position, 1) - lens.eye;
        }
        origin = places[0];
        const vec3 one = places[1] - origin;
        const vec3 other = places[2] - origin;
        const vec3 across = cross(one, other);
        const float of_area = 1 / std::max(dot(across, across), 1e-20F);
        gradients = {cross(other, across) * of_area, cross(across, one) * of_area};

        // These turn normals, and turn them to the eye's side of the face.
        const mat3 axes(draw.transform);
        mat3 cofactors(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
        const float facing = dot(across, origin);
        if (facing > 0) { cofactors *= -1; }
        for (std::size_t i = 0; i < own.size(); ++i) {
            const std::uint32_t word = own[i]->normal;
            normals[i] = packed_normal(unit_or(cofactors * normal_in(word), {0, 0, 1})) | (word & 0xFF000000);
            tints[i] = own[i]->tint;
        }

        const auto side = static_cast<float>(finish.texture->side());
        texture_origin = (own[0]->texture_place + vec2(finish.scroll, 0)) * side;
        texture_steps = {(own[1]->texture_place - own[0]->texture_place) * side,
                         (own[2]->texture_place - own[0]->texture_place) * side};
        const float texel_area =
            std::abs(texture_steps[0].x * texture_steps[1].y - texture_steps[0].y * texture_steps[1].x);
        // A pixel's area on a plane grows with the cube of its depth.
        texels_per_cube = texel_area / (lens.focal_length * lens.focal_length * std::max(std::abs(facing), 1e-9F));
        texture = finish.texture;
        looks = {finish.plain, finish.accent, finish.sheen,
                 static_cast<std::uint32_t>(finish.gloss | finish.metal << 8 | finish.flags << 16 |
                                            (texture->levels() - 1) << 24)};
        texels = texture->texels().data();
    }

    // Of the second and third corners, at a place from the eye.
    HWY_INLINE std::array<Floats, 2> weights_at(const Triple& place) const {
        const Triple from = place - origin;
        const Floats second = saturate(dot(from, gradients[0]));
        return {second, clamp(dot(from, gradients[1]), 0, 1 - second)};
    }
    HWY_INLINE Floats texel_along(int axis, const std::array<Floats, 2>& weights) const {
        return weights[0] * texture_steps[0][axis] + weights[1] * texture_steps[1][axis] + texture_origin[axis];
    }

    vec3 origin{0};
    std::array<vec3, 2> gradients{};
    std::array<std::uint32_t, 3> normals{}, tints{};
    vec2 texture_origin{0};
    std::array<vec2, 2> texture_steps{};
    float texels_per_cube = 0;
    std::array<std::uint32_t, 4> looks{}; // three colours; then gloss, metal, flags and the texture's last level
    const Texture* texture = nullptr;
    const Pixel* texels = nullptr;
};

struct FacePoints {
    Triple normal; // not one long
    Floats ground_share;
    Triple tint, albedo, glow, sheen;
    Floats opacity, gloss, metal;
    Mask is_unlit;
};

// Gathers the faces under a vector, a run of lanes at a time: there are few, and broadcasts are cheaper than gathers.
class FaceLanes {
public:
    HWY_INLINE explicit FaceLanes(Ints none)
        : normals_(none), tints_(none), plain_(none), accent_(none), sheen_(none), rest_(none) {}

    HWY_INLINE void take(const FaceSetup& face, Mask lanes, const Triple& place) {
        const std::array weights = face.weights_at(place);
        const auto put = [&](Floats& to, Floats value) HWY_ATTR { to = select(lanes, value, to); };
        put(second_, weights[0]);
        put(third_, weights[1]);
        put(across_, face.texel_along(0, weights));
        put(down_, face.texel_along(1, weights));
        put(texels_per_cube_, face.texels_per_cube);
        const auto put_word = [&](Ints& to, std::uint32_t word) HWY_ATTR { to = select_words(lanes, words(word), to); };
        put_word(normals_.first, face.normals[0]);
        put_word(normals_.second, face.normals[1]);
        put_word(normals_.third, face.normals[2]);
        put_word(tints_.first, face.tints[0]);
        put_word(tints_.second, face.tints[1]);
        put_word(tints_.third, face.tints[2]);
        put_word(plain_, face.looks[0]);
        put_word(accent_, face.looks[1]);
        put_word(sheen_, face.looks[2]);
        put_word(rest_, face.looks[3]);
    }

    // `face_of` gives a lane's setup. A lane that took none may give any, and gets nonsense.
    template <class FaceOf>
    HWY_INLINE FacePoints points(Floats depth, const FaceOf& face_of) const {
        const Quad normal = unpacked(blended(normals_));
        const Quad tint = unpacked(blended(tints_));
        const Quad texel = unpacked(texel_at(depth, face_of));
        const Ints accent = truncated(max(texel.last, tint.last) * (256 / whole));
        const Quad paint = unpacked(mixed(split(plain_), split(accent_), accent));
        const Triple factor = tint.first * (2 / whole);
        const Triple albedo = texel.first * paint.first * (1 / (whole * whole)) * factor;
        return {.normal = Triple(normal.first.z, normal.first.y, normal.first.x) - vec3(128 * 256),
                .ground_share = normal.last * (1 / whole),
                .tint = factor,
                .albedo = albedo,
                .glow = albedo * (paint.last * (Finish::brightest_glow / whole)),
                .sheen = color_in(sheen_),
                .opacity = share_in(sheen_, 3),
                .gloss = share_in(rest_, 0),
                .metal = share_in(rest_, 1),
                .is_unlit = same(hn::And(rest_, ints(Finish::is_unlit << 16)), ints(Finish::is_unlit << 16))};
    }

private:
    struct Corners {
        HWY_INLINE explicit Corners(Ints all) : first(all), second(all), third(all) {}

        Ints first, second, third;
    };

    HWY_INLINE Channels blended(const Corners& corners) const {
        const Ints second = truncated(second_ * 256);
        const Ints third = truncated(third_ * 256);
        return plus(times(split(corners.first), hn::Sub(hn::Sub(ints(256), second), third)),
                    plus(times(split(corners.second), second), times(split(corners.third), third)));
    }

    template <class FaceOf>
    HWY_INLINE Channels texel_at(Floats depth, const FaceOf& face_of) const {
        const Ints last_level = shifted_down<24>(rest_);
        const Floats wanted = 0.5F * rough_log2(texels_per_cube_ * depth * (depth * depth)) + 0.4F;
        const Ints level = truncated(clamp(wanted, 0, floats(last_level)));
        const auto power = [](Ints exponent) HWY_ATTR {
            return Floats(hn::BitCast(FloatTag(), hn::ShiftLeft<23>(hn::Add(exponent, ints(127)))));
        };
        const Floats scale = power(hn::Sub(ints(8), level));
        const Ints side = truncated(power(hn::Sub(last_level, level)));
        const Tap x = repeating(across_ * scale - 128, hn::Sub(side, ints(1)));
        const Tap y = repeating(down_ * scale - 128, hn::Sub(side, ints(1)));
        const Ints stride = hn::Add(side, ints(1));
        // The finer levels lie before it. Each has (side + 1) squared texels, and powers of 4 sum to alternate bits.
        const auto texels_under = [&](Ints own_side) HWY_ATTR {
            const Ints squares = hn::And(hn::Sub(hn::Mul(own_side, own_side), ints(1)), ints(0x55555555));
            return hn::ShiftLeft<2>(hn::Add(squares, own_side));
        };
        const Ints start = hn::Add(hn::Sub(texels_under(truncated(power(last_level))), texels_under(side)), level);
        const IntRow strides = stored(stride);
        const IntRow at = stored(hn::Add(hn::Add(hn::Mul(y.first, stride), x.first), start));
        std::array<const Pixel*, lane_count> upper{};
        for (int lane = 0; lane < lane_count; ++lane) { upper[lane] = face_of(lane).texels + at.values[lane]; }
        return mixed(blend_of(pairs_at([&](int lane) { return upper[lane]; }), x.share),
                     blend_of(pairs_at([&](int lane) { return upper[lane] + strides.values[lane]; }), x.share),
                     y.share);
    }

    Floats second_, third_, across_, down_, texels_per_cube_;
    Corners normals_, tints_;
    Ints plain_, accent_, sheen_, rest_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

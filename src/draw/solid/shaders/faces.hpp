// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_FACES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_FACES
#undef CRATERLINE_SOLID_FACES
#else
#define CRATERLINE_SOLID_FACES
#endif

#include "draw/solid/shaders/projection.hpp"
#include "draw/solid/shaders/surfaces.hpp"
#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// What a mesh's face has at a pixel. A pixel's place in the world follows from its depth, and all else is linear in
// that place, so no clipping or perspective comes into it. Each lane has a face of its own, read from the mesh.

// Of a face's second and third corners.
struct Weights {
    HWY_INLINE Triple mix(const Corners& values) const {
        return values[0] + (values[1] - values[0]) * second + (values[2] - values[0]) * third;
    }
    HWY_INLINE Channels mix(Ints first_word, Ints second_word, Ints third_word) const {
        const Ints one = rounded(second * 255);
        const Ints other = rounded(third * 255);
        return plus(times(split(first_word), hn::Sub(hn::Sub(ints(256), one), other)),
                    plus(times(split(second_word), one), times(split(third_word), other)));
    }

    Floats second, third;
};

// In the world, from the eye.
struct FaceShapes {
    HWY_INLINE Weights weights_at(const Triple& place) const {
        const Triple spoke = cross(place - origin, across) * (1 / max(dot(across, across), 1e-20F));
        const Floats second = saturate(0 - dot(spoke, other));
        return {second, clamp(dot(spoke, one), 0, 1 - second)};
    }

    Triple origin, one, other, across;
    std::array<Triple, 3> axes; // of its draw
};

// Where in a texture, in 256ths of a texel of one level.
struct TexturePlaces {
    const Pixel* const* textures; // of each lane
    IntRow first, strides;
    Ints across, down;

    HWY_INLINE Quad texels() const {
        const auto upper = [&](int lane) { return textures[lane] + static_cast<std::uint32_t>(first.values[lane]); };
        return unpacked(mixed(blend_of(pairs_at(upper), across),
                              blend_of(pairs_at([&](int lane) { return upper(lane) + strides.values[lane]; }), across),
                              down));
    }
};

struct FacePoints {
    Triple normal;
    Floats ground_share;
    Floats fall; // of its nearness, from one row to the next
    Channels tint;
    Floats texture_across, texture_down, texture_area; // in repeats: where it is, and what a pixel covers
    Fours finish;                                      // three colours; then gloss, metal and flags
};

class FaceLanes {
public:
    template <class SurfaceOf>
    HWY_INLINE FaceLanes(const DrawnCluster* drawn, const SurfaceOf& surface_of) { // NOLINT(*-member-init)
        for (int lane = 0; lane < lane_count; ++lane) {
            const DrawnCluster& cluster = cluster_of(drawn, surface_of(lane));
            const std::uint32_t* const corners = corners_of(cluster, surface_of(lane));
            draws_[lane] = cluster.draw;
            sides_[lane] = cluster.texture_side;
            texels_[lane] = cluster.texels;
            vertices_[0][lane] = cluster.vertices + corners[0];
            vertices_[1][lane] = cluster.vertices + corners[1];
            vertices_[2][lane] = cluster.vertices + corners[2];
        }
    }

    HWY_INLINE FaceShapes shapes(const Lens& lens) const {
        const Affine transform = Affine::of_draws([&](int lane) -> const MeshDraw& { return *draws_[lane]; });
        const auto position = [&](std::size_t corner) HWY_ATTR {
            return fours_at([&](int lane) { return vertices_[corner][lane]; }).first_three();
        };
        const Triple first = position(0);
        const Triple one = transform.turn(position(1) - first);
        const Triple other = transform.turn(position(2) - first);
        return {transform.turn(first) + (transform.shift - lens.eye),
                one,
                other,
                cross(one, other),
                {transform.axes[0], transform.axes[1], transform.axes[2]}};
    }

    HWY_INLINE Corners texture_places() const { return {place_in(looks(0)), place_in(looks(1)), place_in(looks(2))}; }

    HWY_INLINE FacePoints points(const Lens& lens, const FaceShapes& shape, const Weights& weights,
                                 Floats depth) const {
        const Floats facing = dot(shape.across, shape.origin);
        const Floats of_facing = 1 / max(abs(facing), 1e-9F);
        const std::array own{looks(0), looks(1), looks(2)};

        // The cofactors turn a normal, and it is then turned to the eye's side of the face.
        const Quad bytes = unpacked(weights.mix(own[0].first, own[1].first, own[2].first));
        const Triple n = Triple(bytes.first.z, bytes.first.y, bytes.first.x) - vec3(128 * 256);
        const auto& [x, y, z] = shape.axes;
        const Triple normal = cross(y, z) * n.x + cross(x, y * n.z - z * n.y);

        const Corners places{place_in(own[0]), place_in(own[1]), place_in(own[2])};
        // A pixel's area on a plane grows with the cube of its depth.
        const Floats repeats_under = abs(cross(places[1] - places[0], places[2] - places[0]).z) * of_facing * depth *
                                     (depth * depth) * (1 / (lens.focal_length * lens.focal_length));
        return {normal * (select(facing > 0, -1, 1) / sqrt(max(dot(normal, normal), 1e-30F))),
                bytes.last * (1 / whole),
                abs(dot(shape.across, lens.down)) * of_facing * (1 / lens.focal_length),
                weights.mix(own[0].fourth, own[1].fourth, own[2].fourth),
                weights.mix(places).x,
                weights.mix(places).y,
                repeats_under,
                fours_at([&](int lane) { return &draws_[lane]->finish.plain; })};
    }

    HWY_INLINE TexturePlaces texture_at(const FacePoints& face) const {
        const Floats scroll = as_floats(pairs_at([&](int lane) { return &draws_[lane]->finish.gloss; }).second);
        const Ints finest = load_words(sides_.data());
        // The power of two that is the side of the level whose texels are about as large as a pixel.
        const Floats wanted = 1.5F / sqrt(max(face.texture_area, 1e-20F));
        const Floats real_side = as_floats(hn::And(as_words(clamp(wanted, 1, floats(finest))), ints(0x7F800000)));
        const Ints side = rounded(real_side);
        const auto tap = [&](Floats repeats) HWY_ATTR {
            return repeating(rounded((repeats - floats(rounded(repeats))) * (256 * real_side) - 128),
                             hn::Sub(side, ints(1)));
        };
        const Tap x = tap(face.texture_across + scroll);
        const Tap y = tap(face.texture_down);
        const Ints stride = hn::Add(side, ints(1));
        // The finer levels lie before it. Each has (side + 1) squared texels, and powers of 4 sum to alternate bits.
        const auto texels_under = [&](Ints own_side) HWY_ATTR {
            const Ints squares = hn::And(hn::Sub(hn::Mul(own_side, own_side), ints(1)), ints(0x55555555));
            return hn::Add(hn::ShiftLeft<2>(hn::Add(squares, own_side)),
                           hn::ShiftRight<23>(as_words(floats(own_side))));
        };
        const IntRow at = stored(
            hn::Add(hn::Add(hn::Mul(y.first, stride), x.first), hn::Sub(texels_under(finest), texels_under(side))));
        return {texels_.data(), at, stored(stride), x.share, y.share};
    }

private:
    // The normal, the place in the texture, and the tint.
    HWY_INLINE Fours looks(std::size_t corner) const {
        return fours_at([&](int lane) { return &vertices_[corner][lane]->normal; });
    }
    static HWY_INLINE Triple place_in(const Fours& looks) {
        return {as_floats(looks.second), as_floats(looks.third), 0};
    }

    std::array<const MeshDraw*, lane_count> draws_;
    std::array<const Pixel*, lane_count> texels_; // these two are of their textures
    std::array<int, lane_count> sides_;
    std::array<std::array<const Vertex*, lane_count>, 3> vertices_;
};

// What the light falls on.
struct Paint {
    HWY_INLINE Paint(const FacePoints& face, const Quad& texel) {
        const Quad vertex = unpacked(face.tint);
        const Ints accent = rounded(max(texel.last, vertex.last) * (256 / whole));
        const Quad color = unpacked(mixed(split(face.finish.first), split(face.finish.second), accent));
        albedo = texel.first * color.first * (2 / (whole * whole * whole)) * vertex.first;
        glow = color.last * (Finish::brightest_glow / whole);
    }

    Triple albedo;
    Floats glow;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

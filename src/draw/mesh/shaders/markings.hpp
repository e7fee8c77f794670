// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_MARKINGS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_MARKINGS
#undef CRATERLINE_MARKINGS
#else
#define CRATERLINE_MARKINGS
#endif

#include "base/math/noise_volume.hpp"
#include "draw/mesh/mesh_scene.hpp"
#include "draw/mesh/shaders/float_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

// Patterns and noise, looked up at points of a mesh.

struct MeshPoints {
    Triple position, normal, face_normal; // in the mesh's own space
    Floats around, along, edge, openness;
    Triple in_model;
};

// Looks up the eight texels around each place.
struct NoiseCells {
    HWY_INLINE explicit NoiseCells(const Triple& at)
        : x(at.x, noise_volume_side), y(at.y, noise_volume_side), z(at.z, noise_volume_side) {}
    HWY_INLINE Ints corner(Ints column, Ints row, Ints sheet) const {
        static_assert(noise_volume_side == 32);
        return gather(texels, hn::Or(column, hn::Or(hn::ShiftLeft<5>(row), hn::ShiftLeft<10>(sheet))));
    }
    HWY_INLINE Floats value_along(Ints row, Ints sheet) const {
        return mix(last_byte(corner(x.before, row, sheet)), last_byte(corner(x.after, row, sheet)), x.share);
    }
    HWY_INLINE Quad all_along(Ints row, Ints sheet) const {
        return mix(bytes_in(corner(x.before, row, sheet)), bytes_in(corner(x.after, row, sheet)), x.share);
    }

    Between x, y, z;
    const std::int32_t* texels = noise_volume_texels();
};

// As `volume_noise` gives them.
HWY_NOINLINE inline Floats noise_value(const Triple& at) {
    const NoiseCells c(at);
    return mix(mix(c.value_along(c.y.before, c.z.before), c.value_along(c.y.after, c.z.before), c.y.share),
               mix(c.value_along(c.y.before, c.z.after), c.value_along(c.y.after, c.z.after), c.y.share), c.z.share) *
           noise_volume_step;
}
HWY_NOINLINE inline Quad noise_with_gradient(const Triple& at) {
    const NoiseCells c(at);
    const Quad noise =
        mix(mix(c.all_along(c.y.before, c.z.before), c.all_along(c.y.after, c.z.before), c.y.share),
            mix(c.all_along(c.y.before, c.z.after), c.all_along(c.y.after, c.z.after), c.y.share), c.z.share);
    return {noise.first * noise_volume_step, noise.last * noise_volume_step};
}

struct Marking {
    Triple slope;
    Floats accent = 0; // how much of the material's second colour shows
    Floats tone = 1;   // multiplies the colour
};

// A place in a pattern, in map pixels, and the ways that its two axes run.
struct PatternPlace {
    Floats across, down;
    Triple across_way, down_way;
};

HWY_NOINLINE inline Marking marking_in(const PatternTile& tile, const PatternPlace& place) {
    const Between x(place.across * tile.texels_per_pixel, tile.side);
    const Between y(place.down * tile.texels_per_pixel, tile.side);
    const std::int32_t* const texels = tile.texels.data();
    const Ints upper = hn::Mul(y.before, ints(tile.side));
    const Ints lower = hn::Mul(y.after, ints(tile.side));
    const Quad found = mix(mix(bytes_in(gather(texels, hn::Add(upper, x.before))),
                               bytes_in(gather(texels, hn::Add(upper, x.after))), x.share),
                           mix(bytes_in(gather(texels, hn::Add(lower, x.before))),
                               bytes_in(gather(texels, hn::Add(lower, x.after))), x.share),
                           y.share);
    return {(place.across_way * found.first.x + place.down_way * found.first.y) * PatternTile::slope_step,
            found.first.z * PatternTile::accent_step, found.last * PatternTile::tone_step};
}

// As seen along one of the mesh's axes.
HWY_INLINE PatternPlace projected_along(int axis, const Triple& at, float cell) {
    const float shift = cell * (static_cast<float>(axis) + 0.5F);
    return {(axis == 0 ? at.y : at.x) + shift, (axis == 2 ? at.y : at.z) + shift,
            axis == 0 ? vec3(0, 1, 0) : vec3(1, 0, 0), axis == 2 ? vec3(0, 1, 0) : vec3(0, 0, 1)};
}

HWY_INLINE PatternPlace select(Mask mask, const PatternPlace& yes, const PatternPlace& no) {
    return {select(mask, yes.across, no.across), select(mask, yes.down, no.down),
            select(mask, yes.across_way, no.across_way), select(mask, yes.down_way, no.down_way)};
}

// A natural pattern is projected from three sides and blended.
inline Marking triplanar_marking(const PatternTile& tile, float cell, const MeshPoints& spot) {
    constexpr float sharpness = 0.7F;
    const Triple squares = spot.normal * spot.normal;
    const Floats least = sharpness * max(max(squares.x, squares.y), squares.z);
    const std::array weights{max(squares.x - least, 0), max(squares.y - least, 0), max(squares.z - least, 0)};
    const Floats of_one = 1 / max(weights[0] + weights[1] + weights[2], 1e-9F);
    Marking sum{.tone = 0};
    for (int axis = 0; axis < 3; ++axis) {
        if (!any(weights[axis] > 0)) { continue; }
        const Marking one = marking_in(tile, projected_along(axis, spot.position, cell));
        const Floats share = weights[axis] * of_one;
        sum = {sum.slope + one.slope * share, sum.accent + one.accent * share, sum.tone + one.tone * share};
    }
    return sum;
}

// Any other follows the part's own lines: around it if it is round, and else along the axis that a face looks down.
inline Marking marking_at(const MeshInstance& instance, const PatternTile* tile, const MeshPoints& spot) {
    constexpr float level = 0.9999F;
    constexpr float preference = 0.01F;
    const Material& material = *instance.material;
    if (tile == nullptr) { return {}; }
    if (is_natural(material.pattern)) { return triplanar_marking(*tile, material.cell, spot); }

    const Triple facing{abs(spot.face_normal.x), abs(spot.face_normal.y), abs(spot.face_normal.z)};
    const Mask looks_along_x = facing.x > facing.y + preference;
    PatternPlace place = select(facing.z > select(looks_along_x, facing.x, facing.y) + preference,
                                projected_along(2, spot.position, material.cell),
                                select(looks_along_x, projected_along(0, spot.position, material.cell),
                                       projected_along(1, spot.position, material.cell)));
    const bool is_tread = material.pattern == Pattern::treads;
    const Mask is_wall = facing.z < level;
    if (instance.mesh->round || is_tread) {
        const auto cells = static_cast<float>(std::max(round_to_int(instance.mesh->perimeter / material.cell), 1));
        const Triple around = normalised({0 - spot.normal.y, spot.normal.x, 0});
        place = select(is_wall,
                       PatternPlace{(spot.around * cells + instance.state.scroll) * material.cell, spot.along, around,
                                    cross(spot.normal, around)},
                       place);
    }
    const Marking marking = marking_in(*tile, place);
    if (!is_tread) { return marking; }
    return {select(is_wall, marking.slope, Triple()), select(is_wall, marking.accent, 1),
            select(is_wall, marking.tone, 1)};
}

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

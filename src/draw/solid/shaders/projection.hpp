// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_PROJECTION) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_PROJECTION
#undef CRATERLINE_SOLID_PROJECTION
#else
#define CRATERLINE_SOLID_PROJECTION
#endif

#include "draw/solid/shaders/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Puts faces on a picture, one to a lane. Most face away or fall between pixels, and cost no branch.

using Corners = std::array<Triple, 3>;

// A matrix with no perspective, in each lane.
struct Affine {
    template <class DrawOf>
    static HWY_INLINE Affine of_draws(const DrawOf& draw_of) {
        const auto words_from = [&](int first) HWY_ATTR {
            return fours_at([&](int lane) { return reinterpret_cast<const float*>(&draw_of(lane).transform) + first; });
        };
        const Fours a = words_from(0);
        const Fours b = words_from(4);
        const Fours c = words_from(8);
        return {{a.first_three(),
                 {as_floats(a.fourth), as_floats(b.first), as_floats(b.second)},
                 {as_floats(b.third), as_floats(b.fourth), as_floats(c.first)}},
                {as_floats(c.second), as_floats(c.third), as_floats(c.fourth)}};
    }
    static HWY_INLINE Affine of(const mat4& all) { return {{vec3(all[0]), vec3(all[1]), vec3(all[2])}, vec3(all[3])}; }

    HWY_INLINE Triple turn(const Triple& way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }
    HWY_INLINE Triple move(const Triple& place) const { return turn(place) + shift; }
    // Followed by another.
    HWY_INLINE Affine then(const mat4& next) const {
        const Affine outer = of(next);
        return {{outer.turn(axes[0]), outer.turn(axes[1]), outer.turn(axes[2])}, outer.move(shift)};
    }

    std::array<Triple, 3> axes;
    Triple shift;
};

// The pixels of an area whose centres lie between two corners.
struct Boxes {
    static HWY_INLINE Boxes between(const Triple& low, const Triple& high, ScreenRect area) {
        const auto first_after = [](Floats edge, int first, int last) HWY_ATTR {
            return rounded(clamp(edge, static_cast<float>(first), static_cast<float>(last)));
        };
        return {first_after(low.x, area.left, area.right), first_after(low.y, area.top, area.bottom),
                first_after(high.x, area.left, area.right), first_after(high.y, area.top, area.bottom)};
    }
    HWY_INLINE Mask is_empty() const { return hn::Or(same(left, right), same(top, bottom)); }

    Ints left, top, right, bottom;
};

// Faces on the picture.
struct Outlines {
    Corners corners;
    Floats area; // twice that, and positive if it is clockwise
    Floats nearest;
    Boxes box;
    unsigned shown; // a bit for each lane
};

// Of one draw.
template <bool IsParallel>
class Projector {
public:
    HWY_INLINE Projector(const MeshDraw& draw, const Projection& projection, ScreenRect area) : area_(area) {
        const mat4& view = projection.transform;
        const auto turned = [&](const vec3& way) { return view[0] * way.x + view[1] * way.y + view[2] * way.z; };
        const glm::mat4x3& own = draw.transform;
        transform_ = {turned(own[0]), turned(own[1]), turned(own[2]), turned(own[3]) + view[3]};
        const float volume = dot(vec3(transform_[0]), cross(vec3(transform_[1]), vec3(transform_[2])));
        outwards_ = std::copysign(1.0F, IsParallel ? volume : -volume);
        inwards_ = (draw.finish.flags & Finish::is_two_sided) != 0 ? -outwards_ : outwards_;
    }

    // Of the cluster's faces from `first`. `cut` gets a bit for each face that the near plane cuts.
    HWY_INLINE Outlines outlines(const Cluster& cluster, int first, unsigned& cut) const {
        const std::uint32_t* const own = cluster.corners + std::ptrdiff_t{3} * first;
        const std::uint32_t* const last = cluster.corners + std::ptrdiff_t{3} * (cluster.faces - 1);
        const Corners placed =
            placed_of(cluster, [=](std::ptrdiff_t lane) { return own + std::min(3 * lane, last - own); });
        const Mask is_real = lane_numbers() < static_cast<float>(cluster.faces - first);
        if constexpr (IsParallel) { return outlines_of(placed, is_real); }
        const Mask is_whole = hn::Not(min(min(placed[0].z, placed[1].z), placed[2].z) < Lens::nearest);
        const Mask is_behind = max(max(placed[0].z, placed[1].z), placed[2].z) < Lens::nearest;
        cut = bits_in(hn::AndNot(hn::Or(is_whole, is_behind), is_real));
        return outlines_of({divided(placed[0]), divided(placed[1]), divided(placed[2])}, hn::And(is_whole, is_real));
    }

    // `take` gets, in the first lane, each piece that the near plane leaves of a face. A cut is measured from the end
    // that shows, so that the faces on both sides of an edge agree.
    template <class Take>
    HWY_NOINLINE void clip(const Cluster& cluster, int face, const Take& take) const {
        const Corners placed = placed_of(cluster, [&](int) { return cluster.corners + std::ptrdiff_t{3} * face; });
        std::array kept{placed[0], placed[0], placed[0], placed[0]};
        std::size_t count = 0;
        for (std::size_t i = 0; i < placed.size(); ++i) {
            const bool shows = !any(placed[i].z < Lens::nearest);
            const Triple& from = placed[shows ? i : (i + 1) % 3];
            const Triple& to = placed[shows ? (i + 1) % 3 : i];
            if (shows) { kept[count++] = divided(from); }
            if (!any(from.z < Lens::nearest) && any(to.z < Lens::nearest)) {
                const Triple crossing = mix(from, to, (from.z - Lens::nearest) / (from.z - to.z));
                kept[count++] = divided({crossing.x, crossing.y, Lens::nearest});
            }
        }
        for (std::size_t i = 2; i < count; ++i) {
            const Outlines piece = outlines_of({kept[0], kept[i - 1], kept[i]}, lane_numbers() < 1);
            if (piece.shown != 0) { take(piece); }
        }
    }

private:
    static HWY_INLINE Triple divided(const Triple& point) {
        const Floats nearness = 1 / max(point.z, Lens::nearest);
        return {point.x * nearness, point.y * nearness, nearness};
    }

    template <class FaceOf>
    HWY_INLINE Corners placed_of(const Cluster& cluster, const FaceOf& face_of) const {
        const auto corner = [&](std::size_t which) HWY_ATTR {
            return Affine::of(transform_).move(fours_at([&](int lane) {
                                                   return cluster.vertices + face_of(lane)[which];
                                               }).first_three());
        };
        return {corner(0), corner(1), corner(2)};
    }

    HWY_INLINE Outlines outlines_of(const Corners& corners, Mask wanted) const {
        constexpr float least_area = 1e-4F;
        const auto& [a, b, c] = corners;
        const Floats area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        const Triple high(max(max(a.x, b.x), c.x), max(max(a.y, b.y), c.y), max(max(a.z, b.z), c.z));
        const Boxes box = Boxes::between({min(min(a.x, b.x), c.x), min(min(a.y, b.y), c.y), 0}, high, area_);
        const Mask faces_us = hn::And(wanted, max(area * outwards_, area * inwards_) > least_area);
        return {corners, area, high.z, box, bits_in(hn::AndNot(box.is_empty(), faces_us))};
    }

    mat4 transform_{1};
    float outwards_ = 0, inwards_ = 0; // the signs of the areas of faces that show
    ScreenRect area_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

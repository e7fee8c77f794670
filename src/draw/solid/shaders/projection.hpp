// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_PROJECTION) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_PROJECTION
#undef CRATERLINE_SOLID_PROJECTION
#else
#define CRATERLINE_SOLID_PROJECTION
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Puts a draw's faces on the screen, one to a lane. Most face away or fall between pixels, and cost no branch.
class Projector {
public:
    HWY_INLINE Projector(TriangleBins& bins, const MeshDraw& draw, const mat4& view, bool is_parallel)
        : bins_(bins), draw_(draw), is_parallel_(is_parallel) {
        for (int column = 0; column < 4; ++column) {
            const vec3& own = draw.transform[column];
            for (int row = 0; row < 3; ++row) {
                transform_[column][row] = view[0][row] * own.x + view[1][row] * own.y + view[2][row] * own.z +
                                          (column == 3 ? view[3][row] : 0);
            }
        }
        if ((draw.finish.flags & Finish::is_two_sided) == 0) {
            outwards_ = (dot(transform_[0], cross(transform_[1], transform_[2])) > 0) == is_parallel ? 1 : -1;
        }
    }

    HWY_INLINE void add(const FaceBlock& block, int face, std::uint32_t first_corner) {
        const Corners placed{placed_of(block, 0, face), placed_of(block, 1, face), placed_of(block, 2, face)};
        if (is_parallel_) { return add_shown(placed, placed, lane_numbers() > -1, 0, first_corner); }
        const Mask is_ahead = hn::Not(min(min(placed[0].z, placed[1].z), placed[2].z) < Lens::nearest);
        const Mask is_behind = max(max(placed[0].z, placed[1].z), placed[2].z) < Lens::nearest;
        add_shown({divided(placed[0]), divided(placed[1]), divided(placed[2])}, placed, is_ahead,
                  bits_in(hn::Not(hn::Or(is_ahead, is_behind))), first_corner);
    }

private:
    using Corners = std::array<Triple, 3>;

    struct StoredCorners {
        HWY_INLINE explicit StoredCorners(const Corners& corners) {
            for (std::size_t i = 0; i < corners.size(); ++i) {
                store(corners[i].x, values[3 * i].data());
                store(corners[i].y, values[3 * i + 1].data());
                store(corners[i].z, values[3 * i + 2].data());
            }
        }
        HWY_INLINE vec3 at(std::size_t corner, int lane) const {
            return {values[3 * corner][lane], values[3 * corner + 1][lane], values[3 * corner + 2][lane]};
        }

        std::array<std::array<float, lane_count>, 9> values; // NOLINT(*-member-init): it is written at once
    };

    static HWY_INLINE Triple divided(const Triple& point) {
        const Floats nearness = 1 / max(point.z, Lens::nearest);
        return {point.x * nearness, point.y * nearness, nearness};
    }

    HWY_INLINE Triple placed_of(const FaceBlock& block, int corner, int face) const {
        const auto& axes = block.corners[corner];
        return Triple(transform_[0]) * load(&axes[0][face]) + Triple(transform_[1]) * load(&axes[1][face]) +
               Triple(transform_[2]) * load(&axes[2][face]) + transform_[3];
    }

    // `cut` has a bit for each face that the near plane cuts.
    HWY_INLINE void add_shown(const Corners& on_screen, const Corners& placed, Mask is_ahead, unsigned cut,
                              std::uint32_t first_corner) {
        const auto& [a, b, c] = on_screen;
        const Floats area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        const ScreenRect limits = bins_.area();
        const auto first_after = [](Floats edge, int least, int most) HWY_ATTR {
            return truncated(clamp(edge, static_cast<float>(least), static_cast<float>(most)) + 0.5F);
        };
        const Ints left = first_after(min(min(a.x, b.x), c.x), limits.left, limits.right);
        const Ints top = first_after(min(min(a.y, b.y), c.y), limits.top, limits.bottom);
        const Ints right = first_after(max(max(a.x, b.x), c.x), limits.left, limits.right);
        const Ints bottom = first_after(max(max(a.y, b.y), c.y), limits.top, limits.bottom);
        const Mask faces_us = hn::And(is_ahead, (outwards_ == 0 ? abs(area) : area * outwards_) > Triangle::least_area);
        const unsigned shown = bits_in(hn::AndNot(hn::Or(same(left, right), same(top, bottom)), faces_us));
        if ((shown | cut) == 0) { return; }

        const StoredCorners corners({a, select(area > 0, b, c), select(area > 0, c, b)});
        const std::array box{stored(left), stored(top), stored(right), stored(bottom)};
        for (unsigned rest = shown | cut; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const std::uint32_t own = first_corner + 3 * lane;
            if ((cut >> lane & 1) != 0) {
                const StoredCorners whole_face(placed);
                bins_.add_clipped({whole_face.at(0, lane), whole_face.at(1, lane), whole_face.at(2, lane)}, outwards_,
                                  draw_, own);
                continue;
            }
            bins_.add({{corners.at(0, lane), corners.at(1, lane), corners.at(2, lane)},
                       own,
                       {box[0].values[lane], box[1].values[lane], box[2].values[lane], box[3].values[lane]},
                       &draw_});
        }
    }

    TriangleBins& bins_;
    const MeshDraw& draw_;
    bool is_parallel_;
    glm::mat4x3 transform_{1};
    float outwards_ = 0;
};

HWY_FLATTEN inline void project_draws(TriangleBins& bins, std::span<const MeshDraw> draws, const mat4& view,
                                      TriangleBins::Projection projection) {
    for (const MeshDraw& draw : draws) {
        Projector projector(bins, draw, view, projection == TriangleBins::Projection::parallel);
        std::uint32_t corner = draw.range.first_corner;
        for (const FaceBlock& block : bins.blocks_of(draw)) {
            for (int face = 0; face < FaceBlock::faces; face += lane_count, corner += 3 * lane_count) {
                projector.add(block, face, corner);
            }
        }
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

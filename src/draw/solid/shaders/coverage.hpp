// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_COVERAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_COVERAGE
#undef CRATERLINE_SOLID_COVERAGE
#else
#define CRATERLINE_SOLID_COVERAGE
#endif

#include "draw/solid/shaders/texels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Finds the nearest face at each pixel of a tile, by edge functions.

// `slope . (x, y) + start`, at pixel centres from the tile's corner. Swapping an edge's ends negates it exactly, so
// neighbours leave no crack.
struct Plane {
    vec2 slope;
    float start;

    static HWY_INLINE Plane of_edge(vec2 from, vec2 to) {
        return {{from.y - to.y, to.x - from.x}, from.x * to.y - to.x * from.y};
    }
    HWY_INLINE float on_row(float y) const { return slope.y * y + start; }
};

class Coverage {
public:
    HWY_INLINE Coverage(const Triangle& triangle, ScreenRect tile)
        : box_(triangle.box.clipped(tile).moved({-tile.left, -tile.top})) {
        const vec3 origin(static_cast<float>(tile.left) + 0.5F, static_cast<float>(tile.top) + 0.5F, 0);
        const vec3 a = triangle.corners[0] - origin;
        const vec3 b = triangle.corners[1] - origin;
        const vec3 c = triangle.corners[2] - origin;
        edges_ = {Plane::of_edge(a, b), Plane::of_edge(b, c), Plane::of_edge(c, a)};
        const vec3 normal = cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]);
        const vec2 slope = vec2(normal) * (-1 / normal.z);
        nearness_ = {slope, a.z - dot(slope, vec2(a))};
        nearest_ = std::max({a.z, b.z, c.z});
    }

    // `take` gets each vector's place, which of its lanes are inside, and their nearness.
    template <class Take>
    HWY_INLINE void scan(const Take& take) const {
        constexpr int widest_box = 24;
        if (box_.width() <= widest_box) {
            for (int x = box_.left & -lane_count; x < box_.right; x += lane_count) {
                const Columns columns = columns_from(x, box_.left, box_.right);
                for (int y = box_.top; y < box_.bottom; ++y) { test(columns, x, y, take); }
            }
            return;
        }
        const std::array runs{1 / edges_[0].slope.x, 1 / edges_[1].slope.x, 1 / edges_[2].slope.x};
        for (int y = box_.top; y < box_.bottom; ++y) {
            auto left = static_cast<float>(box_.left);
            auto right = static_cast<float>(box_.right);
            for (std::size_t i = 0; i < edges_.size(); ++i) {
                const float crossing = -edges_[i].on_row(static_cast<float>(y)) * runs[i];
                if (edges_[i].slope.x > 0) { left = std::max(left, crossing - 1); }
                if (edges_[i].slope.x < 0) { right = std::min(right, crossing + 2); }
            }
            if (left >= right) { continue; }
            const auto first = static_cast<int>(left);
            const auto end = static_cast<int>(right);
            for (int x = first & -lane_count; x < end; x += lane_count) {
                test(columns_from(x, first, end), x, y, take);
            }
        }
    }

private:
    struct Columns {
        Floats first, second, third, nearness, in_box;
    };

    HWY_INLINE Columns columns_from(int x, int left, int right) const {
        const Floats at = lane_numbers() + static_cast<float>(x);
        return {at * edges_[0].slope.x, at * edges_[1].slope.x, at * edges_[2].slope.x, at * nearness_.slope.x,
                min(at - static_cast<float>(left), static_cast<float>(right - 1) - at)};
    }

    template <class Take>
    HWY_INLINE void test(const Columns& columns, int x, int y, const Take& take) const {
        const Floats row = static_cast<float>(y);
        const auto on = [&](const Plane& plane) HWY_ATTR { return row * plane.slope.y + plane.start; };
        const Floats inside = min(min(columns.first + on(edges_[0]), columns.second + on(edges_[1])),
                                  min(columns.third + on(edges_[2]), columns.in_box));
        // A sliver's plane is steep, and must not come out in front of its corners.
        take(x, y, hn::Ge(inside.lanes, hn::Zero(FloatTag())), min(columns.nearness + on(nearness_), nearest_));
    }

    ScreenRect box_;
    std::array<Plane, 3> edges_{};
    Plane nearness_{};
    float nearest_ = 0;
};

HWY_FLATTEN inline void fill_shadow_tile(std::span<const TriangleBins> bins, std::size_t tile, ScreenPoint corner,
                                         HeightView heights) {
    constexpr float lowest = -1000;
    for (int y = 0; y < tile_pixels; ++y) {
        for (int x = 0; x < tile_pixels; x += lane_count) { store(lowest, heights.row(y) + x); }
    }
    const ScreenRect area = ScreenRect::at(corner, {tile_pixels, tile_pixels});
    for (const TriangleBins& batch : bins) {
        batch.for_each_in(tile, [&](const Triangle& triangle) HWY_ATTR {
            Coverage(triangle, area).scan([heights](int x, int y, Mask inside, Floats height) HWY_ATTR {
                float* const highest = heights.row(y) + x;
                store(max(load(highest), select(inside, height, lowest)), highest);
            });
        });
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

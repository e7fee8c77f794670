// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_CLUSTERS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_CLUSTERS
#undef CRATERLINE_SOLID_CLUSTERS
#else
#define CRATERLINE_SOLID_CLUSTERS
#endif

#include "draw/solid/shaders/projection.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// A draw that is small on the picture is placed by its bounds alone, so if it is hidden its faces are never read. A
// large one is placed a few faces at a time, or each of its many tiles would read them all.
template <bool IsParallel>
class ClusterFinder {
public:
    ClusterFinder(const Projection& projection, std::vector<Cluster>& found) : projection_(projection), found_(found) {}

    // As many as there are lanes.
    HWY_INLINE void add(std::span<const MeshDraw> draws) {
        const auto draw_of = [&](int lane) -> const MeshDraw& {
            return draws[std::min<std::size_t>(lane, draws.size() - 1)];
        };
        const Triple low = fours_at([&](int lane) { return &draw_of(lane).range.bounds.low; }).first_three();
        const Triple high = fours_at([&](int lane) { return &draw_of(lane).range.bounds.high; }).first_three();
        const Affine transform = Affine::of_draws(draw_of).then(projection_.transform);
        const Triple half = (high - low) * 0.5F;
        const Triple centre = transform.move(low + half);
        const auto reach = [&](const auto& along) HWY_ATTR {
            const auto& [x, y, z] = transform.axes;
            return abs(along(x)) * half.x + abs(along(y)) * half.y + abs(along(z)) * half.z;
        };
        const Floats deep = reach([](const Triple& axis) HWY_ATTR { return axis.z; });
        const Floats of_least = IsParallel ? 1 : 1 / max(centre.z - deep, Lens::nearest);
        const Triple middle = IsParallel ? centre : centre * (1 / max(centre.z, Lens::nearest));
        const Triple slant = IsParallel ? Triple() : middle;
        const Triple spread(reach([&](const Triple& axis) HWY_ATTR { return axis.x - slant.x * axis.z; }) * of_least,
                            reach([&](const Triple& axis) HWY_ATTR { return axis.y - slant.y * axis.z; }) * of_least,
                            0);
        const Boxes boxes = Boxes::between(middle - spread, middle + spread, projection_.area);
        const unsigned cut = IsParallel ? 0 : bits_in(centre.z - deep < Lens::nearest);
        const unsigned behind = IsParallel ? 0 : bits_in(centre.z + deep < Lens::nearest);
        const Placed placed(boxes, IsParallel ? centre.z + deep : of_least);
        const unsigned real = (1U << std::min<std::size_t>(draws.size(), lane_count)) - 1;
        for (unsigned rest = (~bits_in(boxes.is_empty()) | cut) & ~behind & real; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            add(draws[lane], placed.box(lane), placed.nearest(lane), (cut >> lane & 1) != 0);
        }
    }

private:
    class Placed {
    public:
        HWY_INLINE Placed(const Boxes& boxes, Floats nearest)
            : rows_{stored(boxes.left), stored(boxes.top), stored(boxes.right), stored(boxes.bottom),
                    stored(as_words(nearest))} {}

        ScreenRect box(int lane) const { return {at(0, lane), at(1, lane), at(2, lane), at(3, lane)}; }
        float nearest(int lane) const { return std::bit_cast<float>(at(4, lane)); }

    private:
        int at(std::size_t row, int lane) const { return rows_[row].values[lane]; }

        std::array<IntRow, 5> rows_;
    };

    static Cluster faces_of(const MeshDraw& draw, int first, int most) {
        return {&draw,
                draw.mesh->vertices.data() + draw.range.first_vertex,
                draw.mesh->corners.data() + draw.range.first_corner + std::ptrdiff_t{3} * first,
                std::min(static_cast<int>(draw.range.corner_count / 3) - first, most),
                0,
                {}};
    }

    HWY_INLINE void keep(const Cluster& cluster, ScreenRect box, float nearest) {
        const auto edge = [](int pixel) { return static_cast<std::uint16_t>(pixel); };
        found_.emplace_back() = {cluster.draw,    cluster.vertices,
                                 cluster.corners, cluster.faces,
                                 nearest,         {edge(box.left), edge(box.top), edge(box.right), edge(box.bottom)}};
    }

    HWY_INLINE void add(const MeshDraw& draw, ScreenRect box, float nearest, bool is_cut) {
        constexpr int most_tiles = 3;
        const int tiles = (box.width() + tile_pixels) * (box.height() + tile_pixels) / (tile_pixels * tile_pixels);
        if (is_cut || tiles >= most_tiles) { return add_large(draw); }
        for (int first = 0; 3U * first < draw.range.corner_count; first += Cluster::most_faces) {
            keep(faces_of(draw, first, Cluster::most_faces), box, nearest);
        }
    }

    HWY_NOINLINE HWY_FLATTEN void add_large(const MeshDraw& draw) {
        constexpr int few_faces = 8;
        const Projector<IsParallel> projector(draw, projection_, projection_.area);
        for (int first = 0; 3U * first < draw.range.corner_count; first += few_faces) {
            const Cluster cluster = faces_of(draw, first, few_faces);
            ScreenRect all{INT32_MAX, INT32_MAX, 0, 0};
            float nearest = std::numeric_limits<float>::lowest();
            const auto include = [&](const Outlines& outlines) HWY_ATTR {
                const Placed placed(outlines.box, outlines.nearest);
                for (unsigned rest = outlines.shown; rest != 0; rest &= rest - 1) {
                    all = all.joined(placed.box(std::countr_zero(rest)));
                    nearest = std::max(nearest, placed.nearest(std::countr_zero(rest)));
                }
            };
            for (int face = 0; face < cluster.faces; face += lane_count) {
                unsigned cut = 0;
                include(projector.outlines(cluster, face, cut));
                for (; cut != 0; cut &= cut - 1) { projector.clip(cluster, face + std::countr_zero(cut), include); }
            }
            if (all.right > 0) { keep(cluster, all, nearest); }
        }
    }

    const Projection& projection_;
    std::vector<Cluster>& found_;
};

HWY_FLATTEN inline void add_clusters(std::span<const MeshDraw> draws, const Projection& projection,
                                     std::vector<Cluster>& found) {
    for (std::size_t first = 0; first < draws.size(); first += lane_count) {
        projection.is_parallel ? ClusterFinder<true>(projection, found).add(draws.subspan(first))
                               : ClusterFinder<false>(projection, found).add(draws.subspan(first));
    }
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

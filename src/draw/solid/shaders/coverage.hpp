// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_COVERAGE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_COVERAGE
#undef CRATERLINE_SOLID_COVERAGE
#else
#define CRATERLINE_SOLID_COVERAGE
#endif

#include "draw/solid/shaders/faces.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// The faces of a cluster over a tile, in pixels from the centre of its first. In each column a face lies under two
// lines and over two, which are its edges with one taken twice. An edge gives the same line from either end, so
// neighbours leave no crack.
class FacePlanes {
public:
    // Into the places from `first`.
    HWY_INLINE void set(int first, const Outlines& faces, ScreenPoint corner) {
        const Triple origin(static_cast<float>(corner.x) + 0.5F, static_cast<float>(corner.y) + 0.5F, 0);
        const Corners at{faces.corners[0] - origin, faces.corners[1] - origin, faces.corners[2] - origin};
        const auto edge = [&](const Triple& from, const Triple& to) HWY_ATTR {
            const Floats run = to.x - from.x;
            const Floats of_run = 1 / run;
            return Triple((to.y - from.y) * of_run, (to.x * from.y - from.x * to.y) * of_run, run * faces.area);
        };
        const Corners edges{edge(at[0], at[1]), edge(at[1], at[2]), edge(at[2], at[0])};
        const auto put_lines = [&](std::array<Line, 2>& lines, const auto& is_one) HWY_ATTR {
            const auto put = [&](Line& line, const Triple& wanted, const Triple& last) HWY_ATTR {
                const Triple own = select(is_one(wanted.z), wanted, select(is_one(edges[1].z), edges[1], last));
                store(own.x, &line.slope[first]);
                store(own.y, &line.start[first]);
            };
            put(lines[0], edges[0], edges[2]);
            put(lines[1], edges[2], edges[0]);
        };
        put_lines(tops_, [](Floats turn) HWY_ATTR { return turn > 0; });
        put_lines(bottoms_, [](Floats turn) HWY_ATTR { return turn < 0; });

        const Triple slope = cross(at[1] - at[0], at[2] - at[0]) * (-1 / faces.area);
        store(slope.x, &nearness_.slope[first]);
        store(at[0].z - slope.x * at[0].x - slope.y * at[0].y, &nearness_.start[first]);
        store(slope.y, &fall_[first]);
        store(faces.nearest, &nearest_[first]);
        store_words(hn::Sub(faces.box.left, ints(corner.x)), &left_[first]);
        store_words(hn::Sub(faces.box.top, ints(corner.y)), &top_[first]);
        store_words(hn::Sub(faces.box.right, ints(corner.x)), &right_[first]);
        store_words(hn::Sub(faces.box.bottom, ints(corner.y)), &bottom_[first]);
    }

    // How much a face's nearness changes from one row to the next.
    float fall_of(int face) const { return std::abs(fall_[face]); }

    // `take` gets each vector's place in the tile, and the nearness in each lane, which is 0 outside the face.
    template <class Take>
    HWY_INLINE void scan(int face, const Take& take) const {
        constexpr int most_spare_rows = 14;
        const int right = right_[face];
        const bool is_tall = bottom_[face] - top_[face] > most_spare_rows;
        const Floats fall = fall_[face];
        const Floats nearest = nearest_[face];
        int x = left_[face];
        do {
            const Floats columns = lane_numbers() + floats(ints(x));
            const auto along = [&](const Line& line) HWY_ATTR { return columns * line.slope[face] + line.start[face]; };
            const Floats top = max(along(tops_[0]), along(tops_[1]));
            const Floats bottom = select(columns < floats(ints(right)), min(along(bottoms_[0]), along(bottoms_[1])), 0);
            const Floats nearness = along(nearness_);
            int row = top_[face];
            int end = bottom_[face];
            if (is_tall) {
                const auto row_after = [](Floats edge) HWY_ATTR {
                    return hn::GetLane(rounded(clamp(edge, 0, tile_pixels) + 0.499F));
                };
                row =
                    std::max(row, row_after(hn::MinOfLanes(FloatTag(), select(top < bottom, top, tile_pixels).lanes)));
                end = std::min(
                    end, row_after(Floats(hn::MaxOfLanes(FloatTag(), select(top < bottom, bottom, 0).lanes)) + 0.01F));
            }
            Floats y = floats(ints(row));
            for (int place = row * tile_pixels + x; place < end * tile_pixels; place += tile_pixels, y = y + 1) {
                // A sliver's plane is steep, and must not come out in front of its corners.
                take(place,
                     hn::IfThenElseZero(hn::AndNot(y < top, y < bottom), min(y * fall + nearness, nearest).lanes));
            }
            x += lane_count;
        } while (x < right);
    }

private:
    template <class Value>
    using Row = std::array<Value, Cluster::most_faces>;
    struct alignas(cache_line_bytes) Line {
        Row<float> slope, start;
    };

    std::array<Line, 2> tops_{}, bottoms_{};
    Line nearness_{};
    Row<float> fall_{}, nearest_{};
    Row<std::int32_t> left_{}, top_{}, right_{}, bottom_{};
};

// Finds the nearest face at each pixel of a tile. All nearness is positive.
class Coverage {
public:
    // The nearness alone.
    HWY_NOINLINE HWY_FLATTEN void cast(const ClusterBins& bins, std::size_t tile) {
        area_ = bins.area_of(tile);
        nearness.fill(0);
        for_each_face<true>(bins, tile, [this](const Cluster&, int, int face) HWY_ATTR {
            planes_.scan(face, [this](int place, Floats own)
                                   HWY_ATTR { store(max(load(&nearness[place]), own), &nearness[place]); });
        });
    }

    void clear(Surface behind) {
        nearness.fill(0);
        surfaces.fill(behind);
    }

    HWY_NOINLINE HWY_FLATTEN void cover(const ClusterBins& bins, std::size_t tile, const Lens& lens) {
        area_ = bins.area_of(tile);
        drawn_.clear();
        for_each_face<false>(bins, tile, [&](const Cluster& cluster, int face, int planes) HWY_ATTR {
            const std::uint8_t flags = cluster.draw->finish.flags;
            const Surface surface = (flags & Finish::is_ground) != 0
                                        ? ground_surface(planes_.fall_of(planes))
                                        : face_surface(static_cast<int>(drawn_.size()) - 1, face);
            if ((flags & Finish::is_cut_out) != 0) { return cut_out(surface, planes, lens); }
            planes_.scan(planes,
                         [this, all = ints(surface)](int place, Floats own) HWY_ATTR { keep_nearer(place, own, all); });
        });
    }

    const DrawnCluster* drawn() const { return drawn_.data(); }

    alignas(cache_line_bytes) TileValues<float> nearness{};
    TileValues<Surface> surfaces{};

private:
    // What the next clusters will need.
    static HWY_INLINE void prefetch(std::span<const Cluster* const> rest) {
        if (rest.size() <= 3) { return; }
        hwy::Prefetch(rest[3]);
        hwy::Prefetch(rest[1]->corners);
        hwy::Prefetch(&rest[1]->draw->transform);
        hwy::Prefetch(&rest[1]->draw->finish.flags);
    }

    HWY_INLINE bool hides(const Cluster& cluster) const {
        const ScreenRect box = cluster.box().clipped(area_).moved({-area_.left, -area_.top});
        for (int x = box.left; x < box.right; x += lane_count) {
            Floats farthest_there = cluster.nearest;
            for (int y = box.top; y < box.bottom; ++y) {
                farthest_there = min(farthest_there, load(&nearness[y * tile_pixels + x]));
            }
            const Mask is_inside = lane_numbers() < floats(ints(box.right - x));
            if (any(hn::And(is_inside, farthest_there < cluster.nearest))) { return false; }
        }
        return true;
    }

    // `draw` gets a cluster, a face of it that shows, and the place of its planes.
    template <bool IsParallel, class Draw>
    HWY_INLINE void for_each_face(const ClusterBins& bins, std::size_t tile, const Draw& draw) {
        const std::span clusters = bins.in(tile);
        for (int index = 0; index < std::ssize(clusters); ++index) {
            const Cluster& cluster = *clusters[index];
            prefetch(clusters.subspan(index));
            if (hides(cluster)) { continue; }
            const Projector<IsParallel> projector(*cluster.draw, bins.projection(), area_);
            std::uint64_t shown = 0;
            std::uint64_t cut = 0;
            for (int first = 0; first < cluster.faces; first += lane_count) {
                unsigned own_cut = 0;
                const Outlines outlines = projector.outlines(cluster, first, own_cut);
                planes_.set(first, outlines, area_.corner());
                shown |= std::uint64_t{outlines.shown} << first;
                cut |= std::uint64_t{own_cut} << first;
            }
            if (!IsParallel && (shown | cut) != 0) { drawn_.emplace_back(cluster); }
            for (; shown != 0; shown &= shown - 1) { draw(cluster, std::countr_zero(shown), std::countr_zero(shown)); }
            for (; cut != 0; cut &= cut - 1) {
                projector.clip(cluster, std::countr_zero(cut), [&](const Outlines& piece) HWY_ATTR {
                    planes_.set(0, piece, area_.corner());
                    draw(cluster, std::countr_zero(cut), 0);
                });
            }
        }
    }

    HWY_INLINE void keep_nearer(int place, Floats own, Ints surface) {
        const Floats before = load(&nearness[place]);
        store(max(before, own), &nearness[place]);
        store_words(select_words(own > before, surface, load_words(&surfaces[place])), &surfaces[place]);
    }

    HWY_NOINLINE void cut_out(Surface surface, int planes, const Lens& lens) {
        const FaceLanes face(drawn(), [surface](int) { return surface; });
        const FaceShapes shape = face.shapes(lens);
        const std::array places = face.texture_places();
        const Finish& finish = drawn_.back().draw->finish;
        const float half_texel = 0.5F / static_cast<float>(finish.texture->side());
        planes_.scan(planes, [&](int place, Floats own) HWY_ATTR {
            if (!any(own > load(&nearness[place]))) { return; }
            const Triple ray = rays_at(lens, area_.corner(), hn::Add(rounded(lane_numbers()), ints(place)));
            const Triple at = shape.weights_at(ray * (1 / max(own, 1e-6F))).mix(places);
            const Floats alpha = sample(*finish.texture, at.x + finish.scroll - half_texel, at.y - half_texel).last;
            keep_nearer(place, select(alpha > whole / 2, own, 0), ints(surface));
        });
    }

    ScreenRect area_;
    FacePlanes planes_;
    std::vector<DrawnCluster> drawn_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

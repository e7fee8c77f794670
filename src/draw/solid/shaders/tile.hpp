// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_TILE
#undef CRATERLINE_SOLID_TILE
#else
#define CRATERLINE_SOLID_TILE
#endif

#include "draw/solid/shaders/cards.hpp"
#include "draw/solid/shaders/coverage.hpp"
#include "draw/solid/shaders/light.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// One tile of the picture, from its faces to its pixels. A thread keeps one.
class Tile {
public:
    HWY_NOINLINE void draw(const TileWork& work, std::size_t index, ScreenRect area) {
        const Shader shader(work);
        start(work.scene.lens, area);
        find_faces(work.opaque, index);
        shade<false>(work.scene.air, shader);
        const auto has_faces = [&](const TriangleBins& bins) { return !bins.is_empty(index); };
        if (std::ranges::any_of(work.translucent, has_faces)) {
            const Values<float> opaque = nearness_;
            forget_faces();
            find_faces(work.translucent, index);
            shade<true>(work.scene.air, shader);
            nearness_ = opaque;
        }
        for (const Billboard& billboard : work.scene.billboards) {
            if (billboard.area.overlaps(area)) { draw_billboard(billboard, area, nearness_.data(), pixels_.data()); }
        }
        copy_out(work.picture);
    }

    Hit hit(const TriangleBins& bins, const Lens& lens, ScreenPoint pixel) {
        start(lens, ScreenRect::at(pixel, {1, 1}));
        find_faces({&bins, 1}, 0);
        return {faces_[first_face] == 0 ? nullptr : triangles_[faces_[first_face]]->draw,
                nearness_[0] > 0 ? 1 / nearness_[0] : 0};
    }

private:
    template <class Value>
    using Values = std::array<Value, std::size_t{tile_pixels} * tile_pixels>;
    static constexpr int first_face = 16; // so that each has one before it

    void start(const Lens& lens, ScreenRect area) {
        lens_ = &lens;
        area_ = area;
        nearness_.fill(0);
        forget_faces();
    }

    void forget_faces() {
        faces_.fill(0);
        triangles_.resize(1);
        setups_.clear();
    }

    // From the eye, at a depth of 1.
    HWY_INLINE Triple rays_at(int x, int y) const {
        const vec3 row = lens_->ray_at({lens_->middle().x, static_cast<float>(area_.top + y) + 0.5F});
        const Floats slant = (lane_numbers() + (static_cast<float>(area_.left + x) + 0.5F - lens_->middle().x)) *
                             (1 / lens_->focal_length);
        return Triple(lens_->right) * slant + row;
    }

    HWY_INLINE void keep_nearer(int place, Mask inside, Floats nearness, Ints face) {
        const Floats before = load(&nearness_[place]);
        const Mask wins = hn::And(inside, nearness > before);
        store(select(wins, nearness, before), &nearness_[place]);
        store_words(select_words(wins, face, load_words(&faces_[first_face + place])), &faces_[first_face + place]);
    }

    HWY_NOINLINE void add_cut_out(const Triangle& triangle, int face) {
        const FaceSetup setup(triangle, *lens_);
        const float of_side = 1 / static_cast<float>(setup.texture->side());
        Coverage(triangle, area_).scan([&](int x, int y, Mask inside, Floats nearness) HWY_ATTR {
            if (!any(inside)) { return; }
            const std::array weights = setup.weights_at(rays_at(x, y) * (1 / max(nearness, 1e-6F)));
            const Floats alpha = sample(*setup.texture, (setup.texel_along(0, weights) - 0.5F) * of_side,
                                        (setup.texel_along(1, weights) - 0.5F) * of_side)
                                     .last;
            keep_nearer(y * tile_pixels + x, hn::And(inside, alpha > whole / 2), nearness, ints(face));
        });
    }

    HWY_NOINLINE HWY_FLATTEN void find_faces(std::span<const TriangleBins> bins, std::size_t index) {
        for (const TriangleBins& batch : bins) {
            batch.for_each_in(index, [&](const Triangle& triangle) HWY_ATTR {
                const std::uint8_t flags = triangle.draw->finish.flags;
                const int face = (flags & Finish::is_ground) != 0 ? 0 : static_cast<int>(triangles_.size());
                if (face != 0) { triangles_.push_back(&triangle); }
                if ((flags & Finish::is_cut_out) != 0) { return add_cut_out(triangle, face); }
                Coverage(triangle, area_).scan([&](int x, int y, Mask inside, Floats nearness) HWY_ATTR {
                    keep_nearer(y * tile_pixels + x, inside, nearness, ints(face));
                });
            });
        }
        setup_of_.assign(triangles_.size(), 0);
    }

    HWY_INLINE const FaceSetup& setup_of(int face) {
        if (setup_of_[face] == 0) {
            setups_.emplace_back(*triangles_[face], *lens_);
            setup_of_[face] = static_cast<std::uint32_t>(setups_.size());
        }
        return setups_[setup_of_[face] - 1];
    }

    HWY_INLINE FacePoints points_at(int place, const Triple& from_eye, Floats depth) {
        const std::int32_t* const own = &faces_[first_face + place];
        const Ints faces = load_words(own);
        const Mask starts_run = hn::Or(hn::Not(same(faces, load_words(own - 1))), lane_numbers() < 1);
        FaceLanes lanes(ints(0));
        for (unsigned rest = bits_in(hn::AndNot(same(faces, ints(0)), starts_run)); rest != 0; rest &= rest - 1) {
            const int face = own[std::countr_zero(rest)];
            lanes.take(setup_of(face), same(faces, ints(face)), from_eye);
        }
        setup_of_[0] = 1;
        return lanes.points(depth, [&](int lane) -> const FaceSetup& { return setups_[setup_of_[own[lane]] - 1]; });
    }

    HWY_INLINE Sightlines sightlines_of(const Triple& ray, Floats nearness, int place) const {
        // The lesser of the two, since the other may cross an outline.
        const auto step_to = [&](int other) HWY_ATTR {
            return other >= 0 && other < tile_pixels * tile_pixels ? abs(load(&nearness_[other]) - nearness)
                                                                   : Floats(1);
        };
        const Floats step = min(step_to(place - tile_pixels), step_to(place + tile_pixels));
        const Floats depth = 1 / max(nearness, 1 / (4 * farthest));
        const Floats level = ray.x * ray.x + ray.y * ray.y;
        const Floats length = sqrt(level + ray.z * ray.z);
        return {ray * (1 / length),  depth, depth * length, ray * depth + lens_->eye, depth * sqrt(level),
                step * depth * depth};
    }

    // Of lanes that show no sky. `is_face` says which show more than the ground.
    HWY_INLINE Quad land_at(const Shader& shader, int place, const Triple& ray, const Sightlines& seen, Mask is_land,
                            Mask is_face) {
        const Quad local = shader.local_light(seen);
        if (!any(is_face)) {
            const Triple color = shader.ground(seen, shader.sunlit(seen, vec3(0, 0, 1), is_land), local.first, is_land);
            return {shader.through_haze(seen, color * local.last), 1};
        }
        const FacePoints face = points_at(place, ray * seen.depth, seen.depth);
        const Triple normal = select(is_face, normalised(face.normal), Triple(vec3(0, 0, 1)));
        const Floats lit = shader.sunlit(seen, normal, is_land);
        Triple color = select(face.is_unlit, face.albedo, shader.face(seen, face, normal, lit, local.first));
        if (const Mask is_ground = hn::And(is_land, hn::Or(hn::Not(is_face), face.ground_share > 0)); any(is_ground)) {
            const Triple ground = shader.ground(seen, lit, local.first, is_ground);
            color =
                select(is_face, select(is_ground, mix(color, ground * face.tint, face.ground_share), color), ground);
        }
        return {shader.through_haze(seen, color * select(face.is_unlit, 1, local.last)), face.opacity};
    }

    template <bool IsTranslucent>
    HWY_NOINLINE void shade(const Atmosphere& air, const Shader& shader) {
        for (int y = 0; y < area_.height(); ++y) {
            for (int x = 0; x < area_.width(); x += lane_count) {
                const int place = y * tile_pixels + x;
                const Mask is_face = hn::Not(same(load_words(&faces_[first_face + place]), ints(0)));
                if (IsTranslucent && !any(is_face)) { continue; }
                const Floats nearness = load(&nearness_[place]);
                const Mask is_land = IsTranslucent ? is_face : nearness > 0;
                const Triple ray = rays_at(x, y);
                const Sightlines seen = sightlines_of(ray, nearness, place);
                Triple color;
                if (any(is_land)) {
                    const Quad land = land_at(shader, place, ray, seen, is_land, is_face);
                    color = land.first;
                    if constexpr (IsTranslucent) {
                        color = mix(color_in(load_words(&pixels_[place])), color, select(is_face, land.last, 0));
                    }
                }
                if (!IsTranslucent && !all(is_land)) {
                    color = select(is_land, color, sky_at(air, shader.sun(), seen.way));
                }
                store_words(pixels_of(color), &pixels_[place]);
            }
        }
    }

    void copy_out(ImageView picture) const {
        for (int y = 0; y < area_.height(); ++y) {
            Pixel* const row = picture.row(area_.top + y) + area_.left;
            for (int x = 0; x < area_.width(); x += lane_count) {
                const Ints pixel = hn::And(load_words(&pixels_[y * tile_pixels + x]), ints(0xFFFFFF));
                const Ints green = hn::And(hn::ShiftRight<7>(pixel), ints(0x1FE));
                const Ints brightness = hn::Add(hn::Add(hn::ShiftRight<16>(pixel), hn::And(pixel, ints(255))), green);
                store_words(hn::Or(pixel, shifted_up<24>(hn::ShiftRight<2>(brightness))), row + x);
            }
            if (area_.left == 0) { std::fill_n(row - picture_margin, picture_margin, row[0]); }
            if (area_.right == picture.width) {
                std::fill_n(row + area_.width(), picture_margin, row[area_.width() - 1]);
            }
        }
    }

    alignas(cache_line_bytes) Values<float> nearness_{};
    alignas(cache_line_bytes) Values<Pixel> pixels_{};
    // Places in `triangles_`; 0 for the ground and the sky.
    alignas(cache_line_bytes) std::array<std::int32_t, first_face + std::size_t{tile_pixels} * tile_pixels> faces_{};
    const Lens* lens_ = nullptr;
    ScreenRect area_;
    std::vector<const Triangle*> triangles_;
    std::vector<std::uint32_t> setup_of_; // one more than its place in `setups_`, once it has one
    std::vector<FaceSetup> setups_;
};

inline Tile& own_tile() {
    thread_local const auto tile = std::make_unique<Tile>();
    return *tile;
}

inline void fill_tile(const TileWork& work, std::size_t index, ScreenRect area) { own_tile().draw(work, index, area); }

inline Hit find_hit(const TriangleBins& bins, const Lens& lens, ScreenPoint pixel) {
    return own_tile().hit(bins, lens, pixel);
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

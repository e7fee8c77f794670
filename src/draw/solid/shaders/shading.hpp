// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_SHADING) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_SHADING
#undef CRATERLINE_SOLID_SHADING
#else
#define CRATERLINE_SOLID_SHADING
#endif

#include "draw/solid/shaders/coverage.hpp"
#include "draw/solid/shaders/light.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Gives colours to listed places of a tile, which all show one kind of surface. It takes a few vectors through each
// stage before the next: a whole shader is too long for a processor to start on one vector before it ends another.
class TileShader {
public:
    static constexpr int batch = 8; // vectors

    void aim(const TileWork& work, const Coverage& coverage, ScreenPoint corner) {
        shader_.emplace(work);
        scene_ = &work.scene;
        coverage_ = &coverage;
        corner_ = corner;
    }

    // Each takes `count` vectors, and no more than a batch.
    HWY_NOINLINE HWY_FLATTEN void sky(const std::int32_t* places, int count, Pixel* colors) {
        ways_.make(count, [&](int i) HWY_ATTR {
            return normalised(rays_at(scene_->lens, corner_, load_words(places + i * lane_count)));
        });
        clouds_.make(count, [&](int i) HWY_ATTR { return cloud_thickness(scene_->air, ways_[i]); });
        for (int i = 0; i < count; ++i) {
            store_words(pixels_of(sky_at(scene_->air, shader_->sun(), ways_[i], clouds_[i])), colors + i * lane_count);
        }
    }

    HWY_NOINLINE HWY_FLATTEN void ground(const std::int32_t* places, int count, Pixel* colors) {
        look(places, count);
        ground_places_.make(count, [&](int i) HWY_ATTR {
            return shader_->ground_places(
                seen_[i], fall_in(gather(coverage_->surfaces.data(), load_words(places + i * lane_count))));
        });
        lit_.make(count, [&](int i) HWY_ATTR { return shader_->sunlit(seen_[i], vec3(0, 0, 1)); });
        texels_.make(count, [&](int i) HWY_ATTR { return shader_->ground_texel(ground_places_[i]); });
        grains_.make(count, [&](int i) HWY_ATTR { return shader_->grain(seen_[i]); });
        for (int i = 0; i < count; ++i) {
            const Triple color =
                shader_->ground(seen_[i], texels_[i], grains_[i], lit_[i], local_[i].first) * local_[i].last;
            store_words(pixels_of(shader_->through_haze(seen_[i], color)), colors + i * lane_count);
        }
    }

    // Their alpha is their opacity.
    HWY_NOINLINE HWY_FLATTEN void faces(const std::int32_t* places, int count, Pixel* colors) {
        look(places, count);
        find_points(places, count);
        lit_.make(count, [&](int i) HWY_ATTR { return shader_->sunlit(seen_[i], points_[i].normal); });
        paints_.make(count, [&](int i) HWY_ATTR { return Paint(points_[i], texture_places_[i].texels()); });
        colors_.make(count, [&](int i) HWY_ATTR {
            return shader_->face(seen_[i], points_[i], paints_[i], lit_[i], local_[i].first);
        });
        for (int i = 0; i < count; ++i) {
            const FacePoints& face = points_[i];
            const Triple own = any(face.ground_share > 0) ? with_ground(i) : colors_[i];
            const Mask is_lit = same(hn::And(face.finish.fourth, ints(Finish::is_unlit << 16)), ints(0));
            const Triple color =
                shader_->through_haze(seen_[i], select(is_lit, own * local_[i].last, paints_[i].albedo));
            store_words(hn::Or(pixels_of(color), hn::And(face.finish.third, words(black))), colors + i * lane_count);
        }
    }

private:
    // What a stage leaves. It is made in place, since copying it would cost as much as making it.
    template <class Value>
    class Batch {
    public:
        template <class Stage>
        HWY_INLINE void make(int count, const Stage& stage) {
            for (int i = 0; i < count; ++i) { new (&bytes_[i * sizeof(Value)]) Value(stage(i)); }
        }
        const Value& operator[](int i) const {
            return *std::launder(reinterpret_cast<const Value*>(&bytes_[i * sizeof(Value)]));
        }

    private:
        alignas(cache_line_bytes) std::array<std::byte, batch * sizeof(Value)> bytes_{};
    };

    HWY_NOINLINE HWY_FLATTEN void look(const std::int32_t* places, int count) {
        depths_.make(count, [&](int i) HWY_ATTR {
            return 1 / max(gather(coverage_->nearness.data(), load_words(places + i * lane_count)), 1 / (4 * farthest));
        });
        seen_.make(count, [&](int i) HWY_ATTR {
            return Sightlines::along(rays_at(scene_->lens, corner_, load_words(places + i * lane_count)), depths_[i],
                                     scene_->lens.eye);
        });
        local_.make(count, [&](int i) HWY_ATTR { return shader_->local_light(seen_[i]); });
    }

    HWY_NOINLINE HWY_FLATTEN void find_points(const std::int32_t* places, int count) {
        lanes_.make(count, [&](int i) HWY_ATTR {
            return FaceLanes(coverage_->drawn(),
                             [&](int lane) { return coverage_->surfaces[places[i * lane_count + lane]]; });
        });
        shapes_.make(count, [&](int i) HWY_ATTR { return lanes_[i].shapes(scene_->lens); });
        weights_.make(count, [&](int i) HWY_ATTR { return shapes_[i].weights_at(seen_[i].way * seen_[i].range); });
        points_.make(count, [&](int i) HWY_ATTR {
            return lanes_[i].points(scene_->lens, shapes_[i], weights_[i], seen_[i].depth);
        });
        texture_places_.make(count, [&](int i) HWY_ATTR { return lanes_[i].texture_at(points_[i]); });
    }

    HWY_NOINLINE Triple with_ground(int i) const {
        const FacePoints& face = points_[i];
        const Quad texel = shader_->ground_texel(shader_->ground_places(seen_[i], face.fall));
        const Triple under = shader_->ground(seen_[i], texel, shader_->grain(seen_[i]), lit_[i], local_[i].first);
        return mix(colors_[i], under * unpacked(face.tint).first * (2 / whole), face.ground_share);
    }

    Batch<Floats> depths_, lit_, grains_, clouds_;
    Batch<Triple> ways_, colors_;
    Batch<Sightlines> seen_;
    Batch<Quad> local_, texels_;
    Batch<GroundPlaces> ground_places_;
    Batch<FaceLanes> lanes_;
    Batch<FaceShapes> shapes_;
    Batch<Weights> weights_;
    Batch<FacePoints> points_;
    Batch<TexturePlaces> texture_places_;
    Batch<Paint> paints_;
    std::optional<Shader> shader_;
    const Scene* scene_ = nullptr;
    const Coverage* coverage_ = nullptr;
    ScreenPoint corner_;
};

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

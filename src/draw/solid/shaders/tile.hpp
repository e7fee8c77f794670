// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_TILE
#undef CRATERLINE_SOLID_TILE
#else
#define CRATERLINE_SOLID_TILE
#endif

#include "draw/solid/shaders/cards.hpp"
#include "draw/solid/shaders/open_sky.hpp"
#include "draw/solid/shaders/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// One tile of the picture, from its clusters to its pixels. A thread keeps one.
class Tile {
public:
    HWY_NOINLINE void draw(const TileWork& work, std::size_t index) {
        area_ = work.opaque.area_of(index);
        coverage_.clear(sky_surface);
        const bool is_open = work.opaque.in(index).empty() && has_only_clouds(work.scene, area_);
        is_open ? draw_clouds(work.scene, area_.corner(), pixels_) : draw_layer(work, work.opaque, index, pixels_);
        if (!work.translucent.in(index).empty()) {
            const TileValues<float> opaque = coverage_.nearness;
            coverage_.surfaces.fill(no_surface);
            draw_layer(work, work.translucent, index, glaze_);
            coverage_.nearness = opaque;
            glaze();
        }
        for (const Billboard& billboard : work.scene.billboards) {
            if (billboard.area.overlaps(area_)) {
                draw_billboard(billboard, area_, coverage_.nearness.data(), pixels_.data());
            }
        }
        copy_out(work.picture);
    }

    void cast(const ClusterBins& bins, std::size_t index, HeightView heights) {
        coverage_.cast(bins, index);
        const ScreenRect area = bins.area_of(index);
        for (int y = 0; y < area.height(); ++y) {
            for (int x = 0; x < tile_pixels; x += lane_count) {
                store(load(&coverage_.nearness[y * tile_pixels + x]), heights.row(area.top + y) + area.left + x);
            }
        }
    }

    void survey(const ClusterBins& bins, std::size_t index, const Lens& lens, const Survey& survey) {
        coverage_.clear(no_surface);
        coverage_.cover(bins, index, lens);
        const ScreenRect area = bins.area_of(index);
        for (int y = 0; y < area.height(); ++y) {
            for (int x = 0; x < area.width(); ++x) {
                const Surface surface = coverage_.surfaces[y * tile_pixels + x];
                const float nearness = coverage_.nearness[y * tile_pixels + x];
                survey.labelled.at(area.left + x, area.top + y) =
                    surface > sky_surface ? survey.labels[cluster_of(coverage_.drawn(), surface).draw - survey.draws]
                                          : 0;
                survey.depths.at(area.left + x, area.top + y) =
                    nearness > 0 ? 1 / nearness : std::numeric_limits<float>::infinity();
            }
        }
    }

    Hit hit(const ClusterBins& bins, const Lens& lens) {
        coverage_.clear(no_surface);
        coverage_.cover(bins, 0, lens);
        const Surface surface = coverage_.surfaces[0];
        const float nearness = coverage_.nearness[0];
        return {surface > sky_surface ? cluster_of(coverage_.drawn(), surface).draw : nullptr,
                nearness > 0 ? 1 / nearness : 0};
    }

private:
    void draw_layer(const TileWork& work, const ClusterBins& bins, std::size_t index, TileValues<Pixel>& pixels) {
        coverage_.cover(bins, index, work.scene.lens);
        for (int y = 0; y < tile_pixels && area_.size() != Size{tile_pixels, tile_pixels}; ++y) {
            Surface* const row = &coverage_.surfaces[static_cast<std::size_t>(y) * tile_pixels];
            std::fill(row + (y < area_.height() ? area_.width() : 0), row + tile_pixels, no_surface);
        }
        shader_.aim(work, coverage_, area_.corner());
        sampler_.shade(coverage_.surfaces, shader_);
        sampler_.copy_to(pixels);
    }

    void glaze() {
        for (int place = 0; place < tile_places; place += lane_count) {
            const Ints over = load_words(&glaze_[place]);
            const Ints opacity = select_words(same(load_words(&coverage_.surfaces[place]), ints(no_surface)), ints(0),
                                              shifted_down<24>(over));
            const Channels both = over_256(
                mixed(split(load_words(&pixels_[place])), split(over), hn::Add(opacity, shifted_down<7>(opacity))));
            store_words(hn::Or(both.blue_red, shifted_up<8>(both.green_alpha)), &pixels_[place]);
        }
    }

    void copy_out(ImageView picture) const {
        for (int y = 0; y < area_.height(); ++y) {
            Pixel* const row = picture.row(area_.top + y) + area_.left;
            for (int x = 0; x < tile_pixels; x += lane_count) {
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

    Coverage coverage_;
    alignas(cache_line_bytes) TileValues<Pixel> pixels_{}, glaze_{};
    Sampler sampler_;
    TileShader shader_;
    ScreenRect area_;
};

inline Tile& own_tile() {
    thread_local const auto tile = std::make_unique<Tile>();
    return *tile;
}

inline void fill_tile(const TileWork& work, std::size_t index) { own_tile().draw(work, index); }

inline void fill_shadow_tile(const ClusterBins& bins, std::size_t index, HeightView heights) {
    own_tile().cast(bins, index, heights);
}

inline void label_tile(const ClusterBins& bins, std::size_t index, const Lens& lens, const Survey& survey) {
    own_tile().survey(bins, index, lens, survey);
}

inline Hit find_hit(const ClusterBins& bins, const Lens& lens) { return own_tile().hit(bins, lens); }

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

// Highway compiles this file once for each instruction set, by including it again. All of it works in 32-bit lanes, a
// lane to a column, so the set with one lane is its own plain twin.
#include <memory>

#include <hwy/cache_control.h>

#include "draw/perspective/perspective.hpp"

// Sizeless vectors cannot be held in a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/perspective/perspective_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

#include "draw/perspective/billboards.hpp"
#include "draw/perspective/rays.hpp"

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

// The ground's texels are two or three pixels wide, so a ray for every other column loses next to nothing.
constexpr int rays_in_strip = 32;
constexpr int strip_width = 2 * (rays_in_strip - 1);

// Some whole columns of the picture, which one thread draws from sky to billboards while they are in its cache.
class Strip {
public:
    void draw(const Perspective& view, int left, ImageView target) {
        const ScreenRect area{left, 0, std::min(left + strip_width, target.width), target.height};
        memory_.resize(static_cast<std::size_t>(target.height) * stride);
        skylines_.resize(view.slices.size() * rays_in_strip + 1);
        const ImageView pixels{memory_.data(), area.width(), area.height(), stride};
        for (int first = 0; 2 * first <= area.width(); first += lanes) {
            const Ints columns = hn::Min(all(left) + hn::ShiftLeft<1>(hn::Iota(ints, first)), all(target.width - 1));
            rays_.cast(view, as_floats(columns), pixels.part(ScreenRect{rays_at + first, 0, stride, area.bottom}),
                       {&skylines_[first], lanes, static_cast<int>(view.slices.size()), rays_in_strip});
        }
        fill_between_rays(pixels);
        shown_.clear();
        for (const Billboard& billboard : view.billboards) {
            if (billboard.area.right > left && billboard.area.left < area.right) { shown_.push_back(&billboard); }
        }
        for (std::size_t index = 0; index < shown_.size(); ++index) {
            if (index + 3 < shown_.size()) { hwy::Prefetch(shown_[index + 3]->image); }
            if (index + 1 < shown_.size()) { prefetch(*shown_[index + 1], area); }
            draw_billboard(*shown_[index], area, pixels);
        }
        copy_out(pixels, target.part(area));
    }

private:
    // Five cache lines, so that a column does not compete for a few sets. The rays' pixels lie to the right, where
    // spreading them out from the left never overtakes them.
    static constexpr int stride = 80, rays_at = 40;

    static HWY_NOINLINE void fill_between_rays(ImageView pixels) {
        for (int y = 0; y < pixels.height; ++y) {
            Pixel* row = pixels.row(y);
            for (int ray = 0; ray < rays_in_strip; ray += lanes) {
                const Words west = hn::LoadU(words, row + rays_at + ray);
                const Words east = hn::LoadU(words, row + rays_at + ray + 1);
                hn::StoreInterleaved2(west, (west | east) - hn::ShiftRight<1>((west ^ east) & all(0xFEFEFEFEU)), words,
                                      row + 2 * ray);
            }
        }
    }

    static HWY_NOINLINE void copy_out(ConstImageView pixels, ImageView target) {
        constexpr int rows_ahead = 12;
        for (int row = 0; row < pixels.height; ++row) {
            for (int x = 0; x < strip_width + 15; x += 16) {
                hwy::Prefetch(&target.at(std::min(x, pixels.width - 1), std::min(row + rows_ahead, pixels.height - 1)));
            }
            if (pixels.width == strip_width) {
                for (int x = 0; x < strip_width; x += lanes) {
                    const int first = std::min(x, strip_width - lanes);
                    hn::StoreU(hn::LoadU(words, pixels.row(row) + first), words, &target.at(first, row));
                }
            } else {
                std::copy_n(pixels.row(row), pixels.width, target.row(row));
            }
        }
    }

    // A crowd's art is far larger than the caches.
    static HWY_INLINE void prefetch(const Billboard& billboard, ScreenRect area) {
        const BillboardImage& image = *billboard.image;
        const auto texel_of = [&](int column) {
            return static_cast<int>(std::clamp(billboard.across + static_cast<float>(column) * billboard.step_across,
                                               0.0F, static_cast<float>(image.size.width - 1)));
        };
        const auto [west, east] = std::minmax({texel_of(area.left), texel_of(area.right)});
        hwy::Prefetch(image.filled.data() + west);
        hwy::Prefetch(image.filled.data() + east);
        for (int row = 0; row < image.size.height; ++row) {
            for (int x = west; x <= east; x += 16) { hwy::Prefetch(image.row(row) + x); }
        }
    }

    HWY_INLINE void draw_billboard(const Billboard& billboard, ScreenRect area, ImageView pixels) {
        const ScreenRect shown = billboard.area.clipped(area).moved({-area.left, 0});
        const auto* skyline = reinterpret_cast<const std::uint32_t*>(&skylines_[billboard.slice * rays_in_strip]);
        for (int first = shown.left; first < shown.right; first += lanes) {
            const Ints columns = hn::Iota(ints, first);
            Stored<std::int32_t> rays{};
            rays.set(hn::Min(hn::ShiftRight<1>(columns), all(rays_in_strip - 1)));
            const Pairs beside = pairs_at(skyline, rays.values.data());
            const Words other = hn::IfThenElse((as_words(columns) & all(1U)) == all(0U), beside.first, beside.second);
            const Ints hidden_from = hn::BitCast(ints, hn::ShiftRight<9>(beside.first + other + all(256U)));
            painter_.draw(billboard, area.left + first, hn::IfThenElseZero(columns < all(shown.right), hidden_from),
                          pixels.part(ScreenRect{first, 0, stride, pixels.height}));
        }
    }

    Rays rays_;
    BillboardPainter painter_;
    std::vector<const Billboard*> shown_;
    std::vector<Pixel> memory_;
    std::vector<std::int32_t> skylines_; // after each slice
};

void draw_strip(const Perspective& view, int index, ImageView target) {
    thread_local const auto strip = std::make_unique<Strip>();
    strip->draw(view, index * strip_width, target);
}

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline {

HWY_EXPORT(draw_strip);
// NOLINTEND(readability-identifier-naming)

void draw_perspective(const Perspective& view, ImageView target, Workers& workers) {
    workers.for_each(ceil_div(target.width, HWY_NAMESPACE::strip_width), [&](std::size_t index) {
        HWY_DYNAMIC_DISPATCH(draw_strip)(view, static_cast<int>(index), target);
    });
}

} // namespace craterline
#endif

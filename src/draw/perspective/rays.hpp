// Included once for each instruction set, by perspective_vector.cpp.
#if defined(CRATERLINE_RAYS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_RAYS
#undef CRATERLINE_RAYS
#else
#define CRATERLINE_RAYS
#endif

#include <numbers>
#include <utility>

#include <hwy/cache_control.h>

#include "draw/perspective/lanes.hpp"
#include "draw/perspective/perspective.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

// The ground and the sky along a vector's worth of rays. Rows are counted in 256ths here, so that every slice adds its
// exact share to a pixel however thin it is: that is what keeps far ground from shimmering, and smooths the skyline.
// The work comes in passes with few branches, so that the processor can overlap their waits for memory.
class Rays {
public:
    // `columns` are those of the picture. Puts their pixels at the left of `out`, and at the left of each row of
    // `skylines` the row from which the slices so far fill them.
    void cast(const Perspective& view, Floats columns, ImageView out, BasicImageView<std::int32_t> skylines) {
        const Projection& lens = view.projection;
        const Floats slant = (columns + all(0.5F - lens.middle())) / all(lens.focal_length);
        x_.set(all(lens.ahead.x) + all(lens.right().x) * slant);
        y_.set(all(lens.ahead.y) + all(lens.right().y) * slant);
        crossings_.resize(view.slices.size());
        sums_.resize(out.height);
        const Ints skyline = cross_slices(view, skylines);
        place_samples(view);
        add_samples();
        draw_sky(view, out, (most_of(skyline) + 255) >> 8);
        draw_ground(view.sky.haze, skyline, out);
    }

private:
    static constexpr float misty_border = 72; // map pixels

    // Where the rays cross one slice.
    struct Crossing {
        Stored<std::int32_t> node, top, bottom;
        Stored<float> across, down;
        Stored<float> row, depth_per_row;
        Stored<float> clarity; // what haze leaves
        int first_row, end_row;
    };

    // A look at a sheet, for one row of pixels.
    struct Sample {
        Stored<std::int32_t> texel;
        Stored<std::uint32_t> across, down, weight;
        const ConstImageView* sheet;
        int row;
    };

    static HWY_INLINE Floats height_between(Pairs nodes, Floats share) {
        const Floats west = hn::BitCast(floats, nodes.first);
        return west + (hn::BitCast(floats, nodes.second) - west) * share;
    }

    void find_nodes(const Perspective& view) {
        const Projection& lens = view.projection;
        const HeightNodes& nodes = view.heights;
        for (std::size_t index = 0; index < view.slices.size(); ++index) {
            Crossing& crossing = crossings_[index];
            const Slice& slice = view.slices[index];
            const Floats x = all(lens.eye.x) + x_.get() * all(slice.depth);
            const Floats y = all(lens.eye.y) + y_.get() * all(slice.depth);
            const Floats inside = hn::Min(hn::Min(x, all(static_cast<float>(view.map.width)) - x),
                                          hn::Min(y, all(static_cast<float>(view.map.height)) - y));
            const Floats edge = hn::Min(inside * all(1 / misty_border), all(1.0F));
            crossing.clarity.set(all(1 - slice.haze) * edge * (all(2.0F) - edge));
            const Floats across = clamped(x * all(1.0F / node_spacing), 0, static_cast<float>(nodes.width) - 1.01F);
            const Floats down = clamped(y * all(1.0F / node_spacing), 0, static_cast<float>(nodes.height) - 1.01F);
            crossing.node.set(truncated(down) * all(static_cast<int>(nodes.stride)) + truncated(across));
            crossing.across.set(across - as_floats(truncated(across)));
            crossing.down.set(down - as_floats(truncated(down)));
        }
    }

    // Gives the row from which the ground fills each column.
    HWY_NOINLINE Ints cross_slices(const Perspective& view, BasicImageView<std::int32_t> skylines) {
        find_nodes(view);
        const Projection& lens = view.projection;
        const auto* nodes = reinterpret_cast<const std::uint32_t*>(view.heights.pixels);
        const auto last_row = static_cast<float>(lens.size.height * 256);
        Ints skyline = all(lens.size.height * 256);
        Floats near_row = all(1e9F);
        float near_depth = 0;
        for (std::size_t index = 0; index < view.slices.size(); ++index) {
            Crossing& crossing = crossings_[index];
            const float depth = view.slices[index].depth;
            const Floats north = height_between(pairs_at(nodes, crossing.node.values.data()), crossing.across.get());
            const Floats south = height_between(pairs_at(nodes + view.heights.stride, crossing.node.values.data()),
                                                crossing.across.get());
            const Floats below_eye = all(lens.height) - (north + (south - north) * crossing.down.get());
            const Floats row = all(lens.horizon * 256) + below_eye * all(256 * lens.focal_length / depth);
            const auto is_off_map = crossing.clarity.get() < all(0.0F);
            const Ints top =
                hn::Min(skyline, truncated(hn::IfThenElse(is_off_map, all(last_row), clamped(row, 0, last_row))));
            crossing.top.set(top);
            crossing.bottom.set(skyline);
            crossing.row.set(row);
            crossing.depth_per_row.set(all(depth - near_depth) / hn::Max(near_row - row, all(1.0F)));
            crossing.first_row = least_of(hn::IfThenElse(top < skyline, top, all(INT32_MAX))) >> 8;
            crossing.end_row = (most_of(hn::IfThenElseZero(top < skyline, skyline)) + 255) >> 8;
            skyline = top;
            near_row = row;
            near_depth = depth;
            hn::StoreU(skyline, ints, skylines.row(static_cast<int>(index)));
        }
        return skyline;
    }

    static HWY_INLINE void place(Sample& sample, const ClipmapLevel& sheet, Floats x, Floats y, Words weight, int row) {
        const Between across = between((x - all(sheet.corner.x)) * all(sheet.density) - all(0.5F), sheet.texels.width);
        const Between down = between((y - all(sheet.corner.y)) * all(sheet.density) - all(0.5F), sheet.texels.height);
        sample.texel.set(across.first + down.first * all(static_cast<int>(sheet.texels.stride)));
        sample.across.set(across.share);
        sample.down.set(down.share);
        sample.weight.set(weight);
        sample.sheet = &sheet.texels;
        sample.row = row;
    }

    HWY_NOINLINE void place_samples(const Perspective& view) {
        const Floats eye_x = all(view.projection.eye.x);
        const Floats eye_y = all(view.projection.eye.y);
        float near_depth = 0;
        for (std::size_t index = 0; index < view.slices.size(); ++index) {
            const Crossing& crossing = crossings_[index];
            const Slice slice = view.slices[index];
            for (int row = crossing.first_row; row < crossing.end_row; ++row) {
                const Ints top = hn::Max(crossing.top.get(), all(row << 8));
                const Ints bottom = hn::Min(crossing.bottom.get(), all((row + 1) << 8));
                if (hn::AllFalse(ints, top < bottom)) { continue; }
                if (placed_ + 2 > samples_.size()) { add_samples(); }
                const Floats nearer =
                    (as_floats(top + bottom) * all(0.5F) - crossing.row.get()) * crossing.depth_per_row.get();
                const Floats depth = all(slice.depth) - clamped(nearer, 0, slice.depth - near_depth);
                const Floats x = eye_x + x_.get() * depth;
                const Floats y = eye_y + y_.get() * depth;
                const Floats height = as_floats(hn::Max(bottom - top, all(0)));
                const Words weight = as_words(truncated(height * crossing.clarity.get() + all(0.5F)));
                const Words coarse = hn::ShiftRight<8>(weight * all(static_cast<unsigned>(slice.coarser)));
                place(samples_[placed_++], view.sheets[slice.sheet], x, y, weight - coarse, row);
                if (slice.coarser != 0) { place(samples_[placed_++], view.sheets[slice.sheet + 1], x, y, coarse, row); }
            }
            near_depth = slice.depth;
        }
    }

    // In place of alpha, a pixel's sums hold how much of it is ground and not haze.
    HWY_NOINLINE void add_samples() {
        const std::size_t count = std::exchange(placed_, 0);
        for (std::size_t index = 0; index < count; ++index) {
            const Sample& sample = samples_[index];
            const Sample& soon = samples_[std::min(index + 8, count - 1)];
            for (const int lane : {0, lanes / 3, 2 * lanes / 3, lanes - 1}) {
                hwy::Prefetch(soon.sheet->row(0) + soon.texel.values[lane]);
                hwy::Prefetch(soon.sheet->row(1) + soon.texel.values[lane]);
            }
            const Colors upper =
                blend_of(pairs_at(sample.sheet->row(0), sample.texel.values.data()), sample.across.get());
            const Colors lower =
                blend_of(pairs_at(sample.sheet->row(1), sample.texel.values.data()), sample.across.get());
            Colors color = over_256(mixed(upper, lower, sample.down.get()));
            color.green_alpha = (color.green_alpha & all(255U)) | all(0x10000U);
            sums_[sample.row].set(plus(sums_[sample.row].get(), times(color, sample.weight.get())));
        }
    }

    HWY_NOINLINE void draw_sky(const Perspective& view, ImageView out, int rows) {
        const Sky& sky = view.sky;
        Stored<float> turns{};
        for (int lane = 0; lane < lanes; ++lane) {
            turns.values[lane] = std::atan2(-x_.values[lane], y_.values[lane]) / (2 * std::numbers::pi_v<float>)+0.5F;
        }
        const Between column =
            between(turns.get() * all(static_cast<float>(sky.panorama.width - 1)), sky.panorama.width);
        Stored<std::int32_t> texels{};
        texels.set(column.first);
        const float step = sky.rows_per_slope / view.projection.focal_length;
        const Stretch stretch(sky.horizon + (0.5F - view.projection.horizon) * step, step, sky.panorama.height);
        sky_rows_.resize(sky.panorama.height);
        for (int row = stretch.at(0) >> 8; row <= (stretch.at(rows) >> 8) + 1; ++row) {
            sky_rows_[row].set(blend_of(pairs_at(sky.panorama.row(row), texels.values.data()), column.share));
        }
        for (int row = 0; row < rows; ++row) {
            hn::StoreU(stretched(sky_rows_.data(), stretch.at(row)), words, out.row(row));
        }
    }

    // Over the sky, leaving the sums empty again.
    HWY_NOINLINE void draw_ground(Pixel haze_color, Ints skyline, ImageView out) {
        const Colors haze = split(all(haze_color));
        const int sky_ends = most_of(skyline);
        for (int row = least_of(skyline) >> 8; row < out.height; ++row) {
            const Colors ground = sums_[row].get();
            const Words covered = as_words(hn::Min(hn::Max(all((row + 1) << 8) - skyline, all(0)), all(256)));
            Colors color = plus(ground, times(haze, covered - hn::ShiftRight<16>(ground.green_alpha)));
            if (row << 8 < sky_ends) {
                color = plus(color, times(split(hn::LoadU(words, out.row(row))), all(256U) - covered));
            }
            hn::StoreU(pixels_over_256(color) | all(black), words, out.row(row));
            sums_[row] = {};
        }
    }

    Stored<float> x_{}, y_{}; // at a depth of 1, from the eye
    std::vector<Crossing> crossings_;
    std::array<Sample, 96> samples_{};
    std::size_t placed_ = 0;
    std::vector<StoredColors> sums_, sky_rows_;
};

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

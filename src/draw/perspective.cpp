// Highway compiles this file once for each instruction set, by including it again. All of it works in 32-bit lanes, a
// lane to a column, so the set with one lane is its own plain twin.
#include "draw/perspective.hpp"

#include <array>
#include <numbers>

#include "base/aligned_buffer.hpp"

// Sizeless vectors cannot be held in a struct.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/perspective.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// More columns at once would part ways more often.
constexpr hn::CappedTag<float, 8> floats;
constexpr hn::CappedTag<std::int32_t, 8> ints;
constexpr hn::CappedTag<std::uint32_t, 8> words;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Words = hn::Vec<decltype(words)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

constexpr int strip_width = 64;
constexpr float misty_border = 72; // map pixels

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Ints all(int value) { return hn::Set(ints, value); }
HWY_INLINE Words all(unsigned value) { return hn::Set(words, value); }
HWY_INLINE Words as_words(Ints values) { return hn::BitCast(words, values); }
HWY_INLINE Floats as_floats(Ints values) { return hn::ConvertTo(floats, values); }
HWY_INLINE Ints truncated(Floats values) { return hn::ConvertTo(ints, values); }
HWY_INLINE Floats clamped(Floats values, float least, float most) {
    return hn::Min(hn::Max(values, all(least)), all(most));
}
HWY_INLINE int least_of(Ints values) { return hn::GetLane(hn::MinOfLanes(ints, values)); }
HWY_INLINE int most_of(Ints values) { return hn::GetLane(hn::MaxOfLanes(ints, values)); }
HWY_INLINE Words gather(const std::uint32_t* from, Ints at) { return hn::GatherIndex(words, from, at); }

// Each channel has 16 bits, so it has room to be multiplied by up to 256.
struct Colors {
    Words blue_red, green_alpha;
};

HWY_INLINE Colors split(Words pixels) { return {pixels & all(0xFF00FFU), hn::ShiftRight<8>(pixels) & all(0xFF00FFU)}; }
HWY_INLINE Colors times(Colors colors, Words factor) { return {colors.blue_red * factor, colors.green_alpha * factor}; }
HWY_INLINE Colors plus(Colors a, Colors b) { return {a.blue_red + b.blue_red, a.green_alpha + b.green_alpha}; }
HWY_INLINE Colors over_256(Colors colors) {
    return {hn::ShiftRight<8>(colors.blue_red) & all(0xFF00FFU),
            hn::ShiftRight<8>(colors.green_alpha) & all(0xFF00FFU)};
}
HWY_INLINE Words pixels_over_256(Colors colors) {
    return (hn::ShiftRight<8>(colors.blue_red) & all(0xFF00FFU)) | (colors.green_alpha & all(0xFF00FF00U));
}
// 256 times the mixture. A negative difference borrows from the channel above, and the sum pays that back.
HWY_INLINE Colors mixed(Colors from, Colors to, Words share) {
    return {hn::ShiftLeft<8>(from.blue_red) + (to.blue_red - from.blue_red) * share,
            hn::ShiftLeft<8>(from.green_alpha) + (to.green_alpha - from.green_alpha) * share};
}

HWY_INLINE Words pixels_over(Words source, Words below) {
    const Words kept = pixels_over_256(times(split(below), all(256U) - hn::ShiftRight<24>(source)));
#if HWY_TARGET == HWY_SCALAR
    return all(add_saturated(hn::GetLane(source), hn::GetLane(kept)) | black);
#else
    const hn::Repartition<std::uint8_t, decltype(words)> bytes;
    return hn::BitCast(words, hn::SaturatedAdd(hn::BitCast(bytes, source), hn::BitCast(bytes, kept))) | all(black);
#endif
}

// Along one axis of a picture: a texel, and how far on towards the next, of 256.
struct Between {
    Ints first;
    Words share;
};

HWY_INLINE Between between(Floats texel, int count) {
    const Ints fine = truncated(clamped(texel * all(256.0F), 0, static_cast<float>((count - 1) * 256 - 1)));
    return {hn::ShiftRight<8>(fine), as_words(fine) & all(255U)};
}

HWY_INLINE Colors along_row(const Pixel* row, Between column) {
    return over_256(mixed(split(gather(row, column.first)), split(gather(row + 1, column.first)), column.share));
}

HWY_INLINE Colors ground_color(const GroundSheet& sheet, Floats x, Floats y) {
    const Floats density = all(sheet.density);
    Between column = between((x - all(sheet.corner.x)) * density - all(0.5F), sheet.texels.width);
    const Between row = between((y - all(sheet.corner.y)) * density - all(0.5F), sheet.texels.height);
    column.first = column.first + row.first * all(static_cast<int>(sheet.texels.stride));
    return over_256(mixed(along_row(sheet.texels.row(0), column), along_row(sheet.texels.row(1), column), row.share));
}

HWY_INLINE Floats height_along(Words nodes, Floats share) {
    const Floats west = as_floats(hn::BitCast(ints, nodes & all(0xFFFFU)));
    return west + (as_floats(hn::BitCast(ints, hn::ShiftRight<16>(nodes))) - west) * share;
}

HWY_INLINE Floats ground_height(const HeightNodes& nodes, Floats x, Floats y) {
    const Floats across = clamped(x * all(1.0F / node_spacing), 0, static_cast<float>(nodes.width) - 0.01F);
    const Floats down = clamped(y * all(1.0F / node_spacing), 0, static_cast<float>(nodes.height) - 1.01F);
    const Ints column = truncated(across);
    const Ints row = truncated(down);
    const Ints at = row * all(static_cast<int>(nodes.stride)) + column;
    const Floats north = height_along(gather(nodes.row(0), at), across - as_floats(column));
    const Floats south = height_along(gather(nodes.row(1), at), across - as_floats(column));
    return (north + (south - north) * (down - as_floats(row))) * all(1 / steps_per_height) + all(lowest_height);
}

// Each row of a picture is made once, however many of the screen's lie between it and the next.
class RowPair {
public:
    HWY_INLINE RowPair(const ConstImageView& picture, Between column) : picture_(picture), column_(column) {}

    // Whether it had to make a row.
    HWY_INLINE bool move_to(float texel) {
        const int fine =
            static_cast<int>(std::clamp(texel * 256, 0.0F, static_cast<float>(picture_.height * 256 - 257)));
        const int row = fine >> 8;
        share_ = fine & 255;
        if (row == row_) { return false; }
        upper_ = row == row_ + 1 ? lower_ : along_row(picture_.row(row), column_);
        lower_ = along_row(picture_.row(row + 1), column_);
        row_ = row;
        return true;
    }
    HWY_INLINE Colors upper() const { return upper_; }
    HWY_INLINE Colors lower() const { return lower_; }
    HWY_INLINE Words share() const { return all(share_); }

private:
    const ConstImageView& picture_;
    Between column_;
    Colors upper_{all(0U), all(0U)}, lower_{all(0U), all(0U)};
    int row_ = -2;
    unsigned share_ = 0;
};

// Some whole columns of the picture, which one thread draws from sky to billboards while they are in its cache. Rows
// are counted in 256ths here, so that every slice adds its exact share to a pixel however thin it is: that is what
// keeps far ground from shimmering, and smooths the skyline.
class Strip {
public:
    Strip(const Perspective& view, int left) : view_(view), lens_(view.projection), left_(left) {
        thread_local AlignedBuffer<std::uint32_t> memory;
        const std::size_t rows = lens_.size.height;
        const std::size_t needed = (rows + view.slices.size()) * strip_width + 2 * rows * lanes;
        if (memory.size() < needed) { memory = AlignedBuffer<std::uint32_t>(needed); }
        pixels_ = memory.data();
        skylines_ = pixels_ + rows * strip_width;
        sums_ = skylines_ + view.slices.size() * strip_width;
        std::fill_n(sums_, 2 * rows * lanes, 0);
    }

    void draw(ImageView target) {
        const ScreenRect area =
            ScreenRect::at({left_, 0}, {strip_width, target.height}).clipped(ScreenRect::of(target.size()));
        for (int first = 0; first < area.width(); first += lanes) {
            const Ints skyline = add_ground(first);
            draw_sky(first, (most_of(skyline) + 255) >> 8);
            draw_ground(first, skyline);
        }
        for (const Billboard& billboard : view_.billboards) {
            const ScreenRect shown = billboard.area.clipped(area);
            for (int first = (shown.left - left_) & -lanes; !shown.empty() && left_ + first < shown.right;
                 first += lanes) {
                draw_billboard(billboard, first, shown);
            }
        }
        copy_pixels(ConstImageView{pixels_, area.width(), area.height(), strip_width}, target.part(area));
    }

private:
    struct Rays {
        Floats x, y;
    };

    // What one slice shows in each column.
    struct Span {
        Ints top, bottom;
        Floats far_row, depth_per_row;
        Floats clarity; // what haze leaves
    };

    HWY_INLINE Ints columns(int first) const { return hn::Iota(ints, left_ + first); }
    HWY_INLINE Pixel* pixels_at(int first, int row) const { return pixels_ + row * strip_width + first; }
    HWY_INLINE std::uint32_t* sums_of(int row) const { return sums_ + row * 2 * lanes; }

    HWY_INLINE Rays rays_of(int first) const {
        const Floats column = as_floats(hn::Min(columns(first), all(lens_.size.width - 1)));
        const Floats slant = (column + all(0.5F - lens_.middle())) / all(lens_.focal_length);
        return {all(lens_.ahead.x) + all(lens_.right().x) * slant, all(lens_.ahead.y) + all(lens_.right().y) * slant};
    }

    // In place of alpha, a pixel's sums hold how much of it is ground and not haze.
    HWY_INLINE void add_span(const Span& span, const Rays& rays, const Slice& slice, float thickness) {
        const auto shows = span.top < span.bottom;
        const int end = most_of(hn::IfThenElseZero(shows, span.bottom));
        for (int row = least_of(hn::IfThenElse(shows, span.top, all(end))) >> 8; row << 8 < end; ++row) {
            const Ints top = hn::Max(span.top, all(row << 8));
            const Ints bottom = hn::Min(span.bottom, all((row + 1) << 8));
            if (hn::AllFalse(ints, top < bottom)) { continue; }
            const Floats nearer = (as_floats(top + bottom) * all(0.5F) - span.far_row) * span.depth_per_row;
            const Floats depth = all(slice.depth) - clamped(nearer, 0, thickness);
            const Floats x = all(lens_.eye.x) + rays.x * depth;
            const Floats y = all(lens_.eye.y) + rays.y * depth;
            Colors color = ground_color(view_.sheets[slice.sheet], x, y);
            if (slice.coarser != 0) {
                color = over_256(mixed(color, ground_color(view_.sheets[slice.sheet + 1], x, y),
                                       all(static_cast<unsigned>(slice.coarser))));
            }
            color.green_alpha = (color.green_alpha & all(255U)) | all(0x10000U);
            color =
                times(color, as_words(truncated(as_floats(hn::Max(bottom - top, all(0))) * span.clarity + all(0.5F))));
            std::uint32_t* sums = sums_of(row);
            hn::Store(hn::Load(words, sums) + color.blue_red, words, sums);
            hn::Store(hn::Load(words, sums + lanes) + color.green_alpha, words, sums + lanes);
        }
    }

    // Gives the row from which the ground fills each column.
    Ints add_ground(int first) {
        const Rays rays = rays_of(first);
        const float last_row = static_cast<float>(lens_.size.height * 256);
        Ints skyline = all(lens_.size.height * 256);
        Floats near_row = all(1e9F);
        float near_depth = 0;
        std::uint32_t* kept = skylines_ + first;
        for (const Slice& slice : view_.slices) {
            const Floats x = all(lens_.eye.x) + rays.x * all(slice.depth);
            const Floats y = all(lens_.eye.y) + rays.y * all(slice.depth);
            const Floats inside = hn::Min(hn::Min(x, all(static_cast<float>(view_.map.width)) - x),
                                          hn::Min(y, all(static_cast<float>(view_.map.height)) - y));
            const Floats row = all(lens_.horizon * 256) + (all(lens_.height) - ground_height(view_.heights, x, y)) *
                                                              all(256 * lens_.focal_length / slice.depth);
            const Ints top = hn::Min(
                skyline, truncated(hn::IfThenElse(inside < all(0.0F), all(last_row), clamped(row, 0, last_row))));
            if (!hn::AllFalse(ints, top < skyline)) {
                const float thickness = slice.depth - near_depth;
                const Floats edge = clamped(inside * all(1 / misty_border), 0, 1);
                add_span({top, skyline, row, all(thickness) / hn::Max(near_row - row, all(1.0F)),
                          all(1 - slice.haze) * edge * (all(2.0F) - edge)},
                         rays, slice, thickness);
            }
            skyline = top;
            near_row = row;
            near_depth = slice.depth;
            hn::Store(as_words(skyline), words, kept);
            kept += strip_width;
        }
        return skyline;
    }

    void draw_sky(int first, int rows) {
        const Sky& sky = view_.sky;
        std::array<float, lanes> turns{};
        for (int lane = 0; lane < lanes; ++lane) {
            const MapPosition ray = lens_.ray_of(static_cast<float>(left_ + first + lane) + 0.5F);
            turns[lane] = std::atan2(-ray.x, ray.y) / (2 * std::numbers::pi_v<float>)+0.5F;
        }
        const Floats column = hn::LoadU(floats, turns.data()) * all(static_cast<float>(sky.panorama.width - 1));
        RowPair pair(sky.panorama, between(column, sky.panorama.width));
        const float step = sky.rows_per_slope / lens_.focal_length;
        for (int row = 0; row < rows; ++row) {
            pair.move_to(sky.horizon + (static_cast<float>(row) + 0.5F - lens_.horizon) * step);
            hn::Store(pixels_over_256(mixed(pair.upper(), pair.lower(), pair.share())), words, pixels_at(first, row));
        }
    }

    // Over the sky, leaving the sums empty again.
    void draw_ground(int first, Ints skyline) {
        const Colors haze = split(all(view_.sky.haze));
        const int sky_ends = most_of(skyline);
        for (int row = least_of(skyline) >> 8; row < lens_.size.height; ++row) {
            std::uint32_t* sums = sums_of(row);
            const Colors ground{hn::Load(words, sums), hn::Load(words, sums + lanes)};
            const Words covered = as_words(hn::Min(hn::Max(all((row + 1) << 8) - skyline, all(0)), all(256)));
            Colors color = plus(ground, times(haze, covered - hn::ShiftRight<16>(ground.green_alpha)));
            if (row << 8 < sky_ends) {
                color = plus(color, times(split(hn::Load(words, pixels_at(first, row))), all(256U) - covered));
            }
            hn::Store(pixels_over_256(color) | all(black), words, pixels_at(first, row));
            hn::Store(all(0U), words, sums);
            hn::Store(all(0U), words, sums + lanes);
        }
    }

    static HWY_INLINE Colors veiled(Colors texels, const Billboard& billboard, Colors veil) {
        return over_256(plus(times(texels, all(billboard.keep)), times(veil, hn::ShiftRight<16>(texels.green_alpha))));
    }

    void draw_billboard(const Billboard& billboard, int first, ScreenRect shown) {
        const Ints column = columns(first);
        const Ints skyline = hn::BitCast(ints, hn::Load(words, skylines_ + billboard.slice * strip_width + first));
        const Ints hidden_from = hn::IfThenElseZero(hn::And(all(shown.left - 1) < column, column < all(shown.right)),
                                                    hn::ShiftRight<8>(skyline + all(128)));
        const int end = std::min(most_of(hidden_from), shown.bottom);
        RowPair pair(billboard.texels, between(all(billboard.across) + as_floats(column) * all(billboard.step_across),
                                               billboard.texels.width));
        const bool is_plain = billboard.keep == 256;
        Colors veil = split(all(billboard.veil));
        bool is_empty = false;
        for (int row = shown.top; row < end; ++row) {
            const float texel = billboard.down + static_cast<float>(row) * billboard.step_down;
            if (pair.move_to(texel)) {
                const Words any =
                    pair.upper().blue_red | pair.upper().green_alpha | pair.lower().blue_red | pair.lower().green_alpha;
                is_empty = hn::AllTrue(words, any == all(0U));
            }
            if (is_empty) { continue; }
            if (billboard.ripple >= 0) {
                const int along =
                    (static_cast<int>(texel * 512 / static_cast<float>(billboard.texels.height)) + billboard.ripple) &
                    63;
                veil = over_256(times(split(all(billboard.veil)), all(128U + 4 * std::abs(along - 32))));
            }
            Colors color = mixed(pair.upper(), pair.lower(), pair.share());
            const Words source = is_plain ? pixels_over_256(color) : joined(veiled(over_256(color), billboard, veil));
            Pixel* out = pixels_at(first, row);
            const Words below = hn::Load(words, out);
            hn::Store(hn::IfThenElse(hn::RebindMask(words, all(row) < hidden_from), pixels_over(source, below), below),
                      words, out);
        }
    }

    static HWY_INLINE Words joined(Colors colors) { return colors.blue_red | hn::ShiftLeft<8>(colors.green_alpha); }

    const Perspective& view_;
    const Projection lens_;
    const int left_;
    Pixel* pixels_;
    std::uint32_t* skylines_; // after each slice
    std::uint32_t* sums_;     // of one vector's columns
};

} // namespace

int strips_in(int width) { return ceil_div(width, strip_width); }
void draw_strip(const Perspective& view, int index, ImageView target) { Strip(view, index * strip_width).draw(target); }

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline {

HWY_EXPORT(draw_strip);
// NOLINTEND(readability-identifier-naming)

void draw_perspective(const Perspective& view, ImageView target, Workers& workers) {
    workers.for_each(HWY_STATIC_DISPATCH(strips_in)(target.width), [&](std::size_t index) {
        HWY_DYNAMIC_DISPATCH(draw_strip)(view, static_cast<int>(index), target);
    });
}

void with_each_instruction_set(const std::function<void()>& visit) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        visit();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace craterline
#endif

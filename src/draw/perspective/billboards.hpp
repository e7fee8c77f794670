// Included once for each instruction set, by perspective_vector.cpp.
#if defined(CRATERLINE_BILLBOARDS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_BILLBOARDS
#undef CRATERLINE_BILLBOARDS
#else
#define CRATERLINE_BILLBOARDS
#endif

#include "draw/perspective/lanes.hpp"
#include "draw/perspective/perspective.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

// Draws a vector's worth of a billboard's columns: first across, once for each row of texels, and then down.
class BillboardPainter {
public:
    // `out` starts at column `left` of the picture. Each column ends at its row of `hidden_from`.
    HWY_NOINLINE void draw(const Billboard& billboard, int left, Ints hidden_from, ImageView out) {
        const BillboardImage& image = *billboard.image;
        const Between column = between(
            all(billboard.across) + as_floats(hn::Iota(ints, left)) * all(billboard.step_across), image.size.width);
        Stored<std::int32_t> texels{};
        texels.set(column.first);
        const auto [west, east] = std::minmax(texels.values.front(), texels.values.back());
        const BillboardImage::Rows filled = image.rows_between(west, east + 1);
        // No row outside these is touched by a texel that shows.
        const auto row_of = [&](int texel) {
            return floor_to_int(
                std::clamp((static_cast<float>(texel) - billboard.down) / billboard.step_down, -1e6F, 1e6F));
        };
        const int top = std::max({row_of(filled.first - 1), billboard.area.top, 0});
        const int bottom = std::min({row_of(filled.end) + 2, billboard.area.bottom, most_of(hidden_from)});
        if (filled.first >= filled.end || top >= bottom) { return; }

        const Stretch stretch(billboard.down, billboard.step_down, image.size.height);
        if (std::ssize(rows_) < image.size.height) { rows_.resize(image.size.height); }
        spread_rows(billboard, Picker(texels), column.share, stretch.at(top) >> 8, (stretch.at(bottom - 1) >> 8) + 1);
        const StoredColors* rows = rows_.data();
        const std::ptrdiff_t stride = out.stride;
        Pixel* pixels = out.row(top);
        Ints rows_left = hidden_from - all(top);
        for (int row = top; row < bottom; ++row, pixels += stride, rows_left = rows_left - all(1)) {
            const Words source =
                hn::IfThenElseZero(hn::RebindMask(words, all(0) < rows_left), stretched(rows, stretch.at(row)));
            hn::StoreU(pixels_over(source, hn::LoadU(words, pixels)), words, pixels);
        }
    }

private:
#if HWY_TARGET == HWY_SCALAR
    class Picker {
    public:
        explicit Picker(const Stored<std::int32_t>& texels) : texels_(texels) {}
        Colors blend(const Pixel* row, Words share) const {
            return blend_of(pairs_at(row, texels_.values.data()), share);
        }

    private:
        Stored<std::int32_t> texels_;
    };
#else
    // A billboard is never shrunk, so four columns find their texels among four in a row, and a shuffle picks them.
    class Picker {
    public:
        HWY_INLINE explicit Picker(const Stored<std::int32_t>& texels)
            : low_(std::min(texels.values[0], texels.values[3])),
              high_(std::min(texels.values[lanes - 4], texels.values[lanes - 1])) {
            const Ints starts = hn::IfThenElse(hn::FirstN(ints, 4), all(low_), all(high_));
            blue_red_ = as_words(texels.get() - starts) * all(0x40004U) + all(0x80028000U);
        }
        HWY_INLINE Colors blend(const Pixel* row, Words share) const {
            return over_256(mixed(pick(row), pick(row + 1), share));
        }

    private:
        template <class Tag>
        HWY_INLINE hn::Vec<Tag> fours(Tag tag, const Pixel* row) const {
            if constexpr (hn::MaxLanes(Tag()) == 4) {
                return hn::LoadU(tag, row + low_);
            } else {
                return hn::Combine(tag, hn::LoadU(hn::Half<Tag>(), row + high_),
                                   hn::LoadU(hn::Half<Tag>(), row + low_));
            }
        }
        HWY_INLINE Colors pick(const Pixel* row) const {
            const Words texels = fours(words, row);
            return {hn::TableLookupBytesOr0(texels, blue_red_),
                    hn::TableLookupBytesOr0(texels, blue_red_ + all(0x10001U))};
        }

        int low_, high_;
        Words blue_red_;
    };
#endif

    HWY_INLINE void spread_rows(const Billboard& billboard, const Picker& picker, Words share, int first, int last) {
        const Size size = billboard.image->size;
        const Pixel* texels = billboard.image->row(first);
        StoredColors* rows = rows_.data();
        const Words keep = all(billboard.keep);
        const int ripple = billboard.ripple;
        const Colors whole_veil = split(all(billboard.overlay_color));
        for (int row = first; row <= last; ++row, texels += size.width) {
            Colors overlay_color = whole_veil;
            if (ripple >= 0) {
                const int along = (row * 512 / size.height + ripple) & 63;
                overlay_color = over_256(times(overlay_color, all(128U + 4 * std::abs(along - 32))));
            }
            const Colors color = picker.blend(texels, share);
            rows[row].set(
                over_256(plus(times(color, keep), times(overlay_color, hn::ShiftRight<16>(color.green_alpha)))));
        }
    }

    std::vector<StoredColors> rows_;
};

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

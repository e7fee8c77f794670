// Highway compiles this file once for each instruction set, by including it again.
#include "draw/kernels.hpp"
#include "draw/pixel_rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/kernels_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

// Emulated vectors are slower than the plain loops, and sizeless ones cannot be held in a struct.
const Kernels* target_kernels() { return &plain_kernels(); }

#else

namespace {

namespace hn = hwy::HWY_NAMESPACE;

using PixelTag = hn::CappedTag<std::uint32_t, chunk_width>;
constexpr PixelTag as_pixels;
constexpr hn::Repartition<std::uint16_t, PixelTag> as_words;
constexpr hn::Repartition<std::int16_t, PixelTag> as_signed_words;
constexpr hn::Repartition<std::uint8_t, PixelTag> as_bytes;
using Pixels = hn::Vec<PixelTag>;
using Words = hn::Vec<decltype(as_words)>; // two to a pixel
constexpr int lanes = static_cast<int>(hn::MaxLanes(as_pixels));

HWY_INLINE Pixels load(const Pixel* from) { return hn::LoadU(as_pixels, from); }
HWY_INLINE void store(Pixels pixels, Pixel* to) { hn::StoreU(pixels, as_pixels, to); }
HWY_INLINE Words words(unsigned value) { return hn::Set(as_words, static_cast<std::uint16_t>(value)); }
HWY_INLINE Words word_pair(unsigned low, unsigned high) {
    return hn::BitCast(as_words, hn::Set(as_pixels, low | high << 16));
}

// Splitting by masks instead of by interleaving leaves the shuffle units free.
HWY_INLINE Words blue_red(Pixels p) { return hn::And(hn::BitCast(as_words, p), words(255)); }
HWY_INLINE Words green_alpha(Pixels p) { return hn::ShiftRight<8>(hn::BitCast(as_words, p)); }
HWY_INLINE Pixels joined(Words low, Words high) { return hn::BitCast(as_pixels, hn::Or(low, hn::ShiftLeft<8>(high))); }

// Rearranges the bytes of each pixel alike. A byte of `pattern` is an index from 0 to 3, or 0x80 for zero.
HWY_INLINE Words spread(Pixels p, std::uint32_t pattern) {
    alignas(16) const std::array<std::uint32_t, 4> indices{pattern, pattern + 0x04040404, pattern + 0x08080808,
                                                           pattern + 0x0C0C0C0C};
    return hn::BitCast(as_words,
                       hn::TableLookupBytesOr0(hn::BitCast(as_bytes, p),
                                               hn::BitCast(as_bytes, hn::LoadDup128(as_pixels, indices.data()))));
}
HWY_INLINE Words alphas(Pixels p) { return spread(p, 0x80038003); }
HWY_INLINE Pixels widened(const std::uint8_t* bytes) {
    return hn::PromoteTo(as_pixels, hn::LoadU(hn::Rebind<std::uint8_t, PixelTag>(), bytes));
}

HWY_INLINE Words times(Words a, Words b) { return hn::MulHigh(hn::Add(hn::Mul(a, b), words(128)), words(257)); }
HWY_INLINE Pixels scaled(Pixels p, Words factor) {
    return joined(times(blue_red(p), factor), times(green_alpha(p), factor));
}
HWY_INLINE Pixels dimmed(Pixels p, Words light) { return hn::Or(scaled(p, light), hn::Set(as_pixels, black)); }
HWY_INLINE Pixels sum(Pixels a, Pixels b) {
    return hn::BitCast(as_pixels, hn::SaturatedAdd(hn::BitCast(as_bytes, a), hn::BitCast(as_bytes, b)));
}
HWY_INLINE Pixels blended(Pixels source, Pixels below) { return sum(source, scaled(below, alphas(hn::Not(source)))); }

struct Tinter {
    Words blue_red_loss, green_loss;

    HWY_INLINE static Tinter of(Pixel player) {
        return {word_pair(tint_loss(blue_of(player)), tint_loss(red_of(player))),
                word_pair(tint_loss(green_of(player)), 0)};
    }
    HWY_INLINE static Words lost(Words channels, Words loss) {
        return hn::BitCast(
            as_words, hn::MulFixedPoint15(hn::BitCast(as_signed_words, channels), hn::BitCast(as_signed_words, loss)));
    }
    HWY_INLINE Pixels tinted(Pixels p, const std::uint8_t* mask_bytes) const {
        const Words mask = spread(widened(mask_bytes), 0);
        return hn::Sub(p, joined(lost(blue_red(p), hn::MulHigh(mask, blue_red_loss)),
                                 lost(green_alpha(p), hn::MulHigh(mask, green_loss))));
    }
};

// `combine(pixels below, index in the run)` gives the new pixels.
template <class Combine>
HWY_INLINE void combine_chunks(const ChunkRun& run, const ChunkTarget& target, Combine combine) {
    const auto draw = [combine](Pixel* below, std::size_t first) HWY_ATTR {
        for (int i = 0; i < chunk_width; i += lanes) { store(combine(load(below + i), first + i), below + i); }
    };
    for_each_chunk(run, target, draw);
}

HWY_FLATTEN void copy_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [pixels = run.pixels](Pixels, std::size_t i) HWY_ATTR { return load(pixels + i); });
}

HWY_FLATTEN void blend_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [pixels = run.pixels](Pixels below, std::size_t i) HWY_ATTR {
        return blended(load(pixels + i), below);
    });
}

HWY_FLATTEN void blend_tinted_chunks(const ChunkRun& run, const ChunkTarget& target, Pixel player) {
    const Tinter tinter = Tinter::of(player);
    combine_chunks(run, target, [pixels = run.pixels, mask = run.bytes, tinter](Pixels below, std::size_t i) HWY_ATTR {
        const Pixels source = load(pixels + i);
        return sum(tinter.tinted(source, mask + i), scaled(below, alphas(hn::Not(source))));
    });
}

HWY_FLATTEN void add_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [pixels = run.pixels](Pixels below, std::size_t i) HWY_ATTR {
        return sum(load(pixels + i), below);
    });
}

HWY_FLATTEN void shade_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [shade = run.bytes](Pixels below, std::size_t i) HWY_ATTR {
        return dimmed(below, spread(hn::Not(widened(shade + i)), 0x80008000));
    });
}

template <class Change>
HWY_INLINE void change_pixels(std::span<Pixel> pixels, Change change) {
    for (std::size_t i = 0; i < pixels.size(); i += lanes) { store(change(load(&pixels[i]), i), &pixels[i]); }
}

void tint_pixels(std::span<Pixel> pixels, const std::uint8_t* mask, Pixel player) {
    const Tinter tinter = Tinter::of(player);
    change_pixels(pixels, [&](Pixels p, std::size_t i) HWY_ATTR { return tinter.tinted(p, mask + i); });
}

void multiply_pixels(std::span<Pixel> pixels, Pixel factor) {
    const Pixels factors = hn::Set(as_pixels, factor);
    change_pixels(pixels, [&](Pixels p, std::size_t) HWY_ATTR {
        return joined(times(blue_red(p), blue_red(factors)), times(green_alpha(p), green_alpha(factors)));
    });
}

void hallucinate_pixels(std::span<Pixel> pixels) {
    change_pixels(pixels, [](Pixels p, std::size_t) HWY_ATTR {
        const Words red = hn::Mul(spread(p, 0x80028002), words(77));
        const Words green = hn::Mul(spread(p, 0x80018001), words(151));
        const Words blue = hn::Mul(spread(p, 0x80008000), words(28));
        const Words luma = hn::ShiftRight<8>(hn::Add(hn::Add(red, green), hn::Add(blue, words(128))));
        const Words alpha = alphas(p);
        const Words low = hn::ShiftRight<6>(hn::Mul(luma, word_pair(170, 48)));
        const Words high = hn::Or(hn::ShiftRight<6>(hn::Mul(luma, word_pair(72, 0))), word_pair(0, 255));
        return joined(hn::Min(low, alpha), hn::Min(high, alpha));
    });
}

void fill_shape_pixels(std::span<Pixel> pixels, const Pixel* filling, unsigned amount) {
    change_pixels(pixels, [&](Pixels p, std::size_t i) HWY_ATTR {
        return sum(scaled(p, words(255 - amount)), scaled(scaled(load(filling + i), alphas(p)), words(amount)));
    });
}

// Areas are done in whole vectors, and the columns left over by the plain kernels.
int whole_vectors(int width) { return width / lanes * lanes; }
template <class View>
View columns_from(View area, int x) {
    return area.part(ScreenRect{x, 0, area.width, area.height});
}

void copy_area(ConstImageView from, ImageView to) {
    if (from.width < lanes) {
        copy_pixels(from, to);
        return;
    }
    for (int y = 0; y < from.height; ++y) {
        const Pixel* source = from.row(y);
        Pixel* target = to.row(y);
        int x = 0;
        for (; x + 4 * lanes <= from.width; x += 4 * lanes) {
            for (int i = 0; i < 4 * lanes; i += lanes) { store(load(source + x + i), target + x + i); }
        }
        // The last vector may overlap the one before it.
        for (; x < from.width; x += lanes) {
            const int at = std::min(x, from.width - lanes);
            store(load(source + at), target + at);
        }
    }
}

void dim_area(ImageView area, unsigned light) {
    const int width = whole_vectors(area.width);
    const auto blacks = hn::BitCast(as_bytes, hn::Set(as_pixels, black));
    for (int y = 0; y < area.height; ++y) {
        const std::span row(area.row(y), width);
        if (light == 128) { // the usual fog: averaging with black rounds exactly as the multiplication does
            change_pixels(row, [&](Pixels p, std::size_t) HWY_ATTR {
                return hn::BitCast(as_pixels, hn::Or(hn::AverageRound(hn::BitCast(as_bytes, p), blacks), blacks));
            });
        } else {
            change_pixels(row, [&](Pixels p, std::size_t) HWY_ATTR { return dimmed(p, words(light)); });
        }
    }
    if (width < area.width) { plain_kernels().dim_area(columns_from(area, width), light); }
}

void dim_area_by_ramp(ImageView area, const LightRamp& ramp) {
    const int width = whole_vectors(area.width);
    LightRamp rest = ramp; // a copy, which stores to the pixels cannot alias
    for (int y = 0; y < area.height; ++y) {
        const unsigned left = between(rest.top_left, rest.bottom_left, rest.rows[y] & 0xFFFF);
        const unsigned right = between(rest.top_right, rest.bottom_right, rest.rows[y] & 0xFFFF);
        const Words start = words(left * 256 + 128);
        const Words slope = words(right - left); // wraps, and the sum wraps back
        change_pixels(std::span(area.row(y), width), [&](Pixels p, std::size_t x) HWY_ATTR {
            const Words across = hn::BitCast(as_words, load(rest.columns + x));
            return dimmed(p, hn::ShiftRight<8>(hn::Add(start, hn::Mul(slope, across))));
        });
    }
    rest.columns += width;
    if (width < area.width) { plain_kernels().dim_area_by_ramp(columns_from(area, width), rest); }
}

} // namespace

const Kernels* target_kernels() {
    static const Kernels kernels{hwy::TargetName(HWY_TARGET),
                                 copy_chunks,
                                 blend_chunks,
                                 blend_tinted_chunks,
                                 add_chunks,
                                 shade_chunks,
                                 tint_pixels,
                                 multiply_pixels,
                                 hallucinate_pixels,
                                 fill_shape_pixels,
                                 copy_area,
                                 dim_area,
                                 dim_area_by_ramp};
    return &kernels;
}

#endif

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline {

HWY_EXPORT(target_kernels);
// NOLINTEND(readability-identifier-naming)

const Kernels& fastest_kernels() { return *HWY_DYNAMIC_DISPATCH(target_kernels)(); }

std::vector<const Kernels*> supported_kernels() {
    std::vector<const Kernels*> sets{&plain_kernels()};
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        if (&fastest_kernels() != &plain_kernels()) { sets.push_back(&fastest_kernels()); }
    }
    hwy::SetSupportedTargetsForTest(0);
    return sets;
}

} // namespace craterline
#endif

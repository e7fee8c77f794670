// Highway compiles this file once for each instruction set, by including it again.
// Sizeless vectors cannot be held in a struct, so a processor that has them uses NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#include <hwy/cache_control.h>

#include "base/aligned_buffer.hpp"
#include "draw/instruction_sets.hpp"
#include "draw/sprites/kernels.hpp"
#include "draw/sprites/pixel_rules.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/sprites/kernels_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || HWY_HAVE_SCALABLE

// Emulated vectors are slower than the plain loops.
const Kernels* target_kernels() { return &plain_kernels(); }

#else

namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Whole vectors hold two chunks under AVX-512, and one or half of one elsewhere.
using Wide = hn::CappedTag<std::uint32_t, 2 * chunk_width>;
using Narrow = hn::CappedTag<std::uint32_t, chunk_width>;
constexpr int narrow_lanes = static_cast<int>(hn::MaxLanes(Narrow()));
constexpr int wide_lanes = static_cast<int>(hn::MaxLanes(Wide()));

// Pixel arithmetic on vectors of one width.
template <class Tag>
struct Lanes {
    using WordTag = hn::Repartition<std::uint16_t, Tag>;
    using SignedTag = hn::Repartition<std::int16_t, Tag>;
    using ByteTag = hn::Repartition<std::uint8_t, Tag>;
    using PixelTag = Tag;
    using Pixels = hn::Vec<Tag>;
    using Words = hn::Vec<WordTag>; // two to a pixel
    static constexpr int count = static_cast<int>(hn::MaxLanes(Tag()));

    static HWY_INLINE Pixels load(const Pixel* from) { return hn::LoadU(Tag(), from); }
    static HWY_INLINE void store(Pixels pixels, Pixel* to) { hn::StoreU(pixels, Tag(), to); }
    static HWY_INLINE Words words(unsigned value) { return hn::Set(WordTag(), static_cast<std::uint16_t>(value)); }
    static HWY_INLINE Words as_words(Pixels p) { return hn::BitCast(WordTag(), p); }
    static HWY_INLINE Words word_pair(unsigned low, unsigned high) {
        return as_words(hn::Set(Tag(), low | high << 16));
    }

    // Splitting by masks instead of by interleaving leaves the shuffle units free.
    static HWY_INLINE Words blue_red(Pixels p) { return hn::And(as_words(p), words(255)); }
    static HWY_INLINE Words green_alpha(Pixels p) { return hn::ShiftRight<8>(as_words(p)); }
    static HWY_INLINE Pixels joined(Words low, Words high) {
        return hn::BitCast(Tag(), hn::Or(low, hn::ShiftLeft<8>(high)));
    }

    // Rearranges the bytes of each pixel alike. A byte of `pattern` is an index from 0 to 3, or 0x80 for zero.
    static HWY_INLINE Words spread(Pixels p, std::uint32_t pattern) {
        alignas(16) const std::array<std::uint32_t, 4> indices{pattern, pattern + 0x04040404, pattern + 0x08080808,
                                                               pattern + 0x0C0C0C0C};
        const auto order = hn::BitCast(ByteTag(), hn::LoadDup128(Tag(), indices.data()));
#if HWY_TARGET == HWY_WASM // Highway 1.0.3 looks up a byte at a time there
        return {wasm_i8x16_swizzle(p.raw, order.raw)};
#else
        return hn::BitCast(WordTag(), hn::TableLookupBytesOr0(hn::BitCast(ByteTag(), p), order));
#endif
    }
    static HWY_INLINE Words alphas(Pixels p) { return spread(p, 0x80038003); }
    static HWY_INLINE Pixels widened(const std::uint8_t* bytes) {
        return hn::PromoteTo(Tag(), hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), bytes));
    }

    // The same as `spread` of `widened` bytes.
    static HWY_INLINE Words spread_bytes(const std::uint8_t* bytes, std::uint32_t pattern) {
#if HWY_TARGET == HWY_WASM // it widens in two steps
        const v128_t order = wasm_u32x4_make(pattern, pattern + 0x01010101, pattern + 0x02020202, pattern + 0x03030303);
        return {wasm_i8x16_swizzle(wasm_v128_load32_zero(bytes), order)};
#else
        return spread(widened(bytes), pattern);
#endif
    }

    static HWY_INLINE Words times(Words a, Words b) {
        const Words product = hn::Add(hn::Mul(a, b), words(128));
#if HWY_TARGET == HWY_WASM // it has no instruction for a product's high half
        return hn::ShiftRight<8>(hn::Add(product, hn::ShiftRight<8>(product)));
#else
        return hn::MulHigh(product, words(257));
#endif
    }
    static HWY_INLINE Pixels scaled(Pixels p, Words factor) {
        return joined(times(blue_red(p), factor), times(green_alpha(p), factor));
    }
    static HWY_INLINE Pixels dimmed(Pixels p, Words light) { return hn::Or(scaled(p, light), hn::Set(Tag(), black)); }
    // Averaging with black rounds exactly as dimming to 128 does.
    static HWY_INLINE Pixels halved(Pixels p) {
        const auto blacks = hn::BitCast(ByteTag(), hn::Set(Tag(), black));
        return hn::BitCast(Tag(), hn::Or(hn::AverageRound(hn::BitCast(ByteTag(), p), blacks), blacks));
    }
    static HWY_INLINE Pixels sum(Pixels a, Pixels b) {
        return hn::BitCast(Tag(), hn::SaturatedAdd(hn::BitCast(ByteTag(), a), hn::BitCast(ByteTag(), b)));
    }
    static HWY_INLINE Pixels under(Pixels source, Pixels below) { return scaled(below, alphas(hn::Not(source))); }

    static HWY_INLINE Words lost(Words channels, Words loss) {
        return hn::BitCast(WordTag(),
                           hn::MulFixedPoint15(hn::BitCast(SignedTag(), channels), hn::BitCast(SignedTag(), loss)));
    }
    static HWY_INLINE Pixels tinted(Pixels p, const std::uint8_t* mask_bytes, Pixel player) {
        const Words mask = spread_bytes(mask_bytes, 0);
        const Words blue_red_loss = word_pair(tint_loss(blue_of(player)), tint_loss(red_of(player)));
        const Words green_loss = word_pair(tint_loss(green_of(player)), 0);
        return hn::Sub(p, joined(lost(blue_red(p), hn::MulHigh(mask, blue_red_loss)),
                                 lost(green_alpha(p), hn::MulHigh(mask, green_loss))));
    }
};
using One = Lanes<Narrow>;
using All = Lanes<Wide>;
using Four = Lanes<hn::CappedTag<std::uint32_t, 4> >;

// Two lines, for two chunks: a shadow has few bytes, and the body after it many.
HWY_INLINE void fetch_upcoming(const ChunkTarget& target, std::size_t offset) {
    hwy::Prefetch(target.upcoming + std::min(offset, target.upcoming_bytes));
    hwy::Prefetch(target.upcoming + std::min(offset + cache_line_bytes, target.upcoming_bytes));
}

// `combine(lanes, pixels below, index in the run)` gives the new pixels.
template <class Combine>
HWY_INLINE void combine_chunks(const ChunkRun run, const ChunkTarget target, Combine combine) {
    const auto draw = [combine](Pixel* below, std::size_t first) HWY_ATTR {
        for (int i = 0; i < chunk_width; i += narrow_lanes) {
            One::store(combine(One(), One::load(below + i), first + i), below + i);
        }
    };
    const std::size_t paired = target.clipped ? 0 : run.count / 2 * 2;
    for (std::size_t i = 0; i < paired; i += 2) {
        fetch_upcoming(target, i * cache_line_bytes);
        Pixel* const first = target.at(run.places[i]);
        Pixel* const second = target.at(run.places[i + 1]);
#if HWY_TARGET <= HWY_AVX3
        const auto both = combine(All(), hn::Combine(Wide(), One::load(second), One::load(first)), i * chunk_width);
        One::store(hn::LowerHalf(both), first);
        One::store(hn::UpperHalf(Narrow(), both), second);
#else
        draw(first, i * chunk_width);
        draw(second, (i + 1) * chunk_width);
#endif
    }
    for_each_chunk(run, target, draw, paired);
}

HWY_FLATTEN void copy_chunks(const ChunkRun& run, const ChunkTarget& target) {
    const auto draw = [pixels = run.pixels](Pixel* below, std::size_t first) HWY_ATTR {
        for (int i = 0; i < chunk_width; i += narrow_lanes) { One::store(One::load(pixels + first + i), below + i); }
    };
    for_each_chunk(run, target, draw);
}

HWY_FLATTEN void blend_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [pixels = run.pixels]<class L>(L, auto below, std::size_t i) HWY_ATTR {
        const auto source = L::load(pixels + i);
        return L::sum(source, L::under(source, below));
    });
}

HWY_FLATTEN void blend_tinted_chunks(const ChunkRun& run, const ChunkTarget& target, Pixel player) {
    combine_chunks(run, target,
                   [pixels = run.pixels, mask = run.bytes, player]<class L>(L, auto below, std::size_t i) HWY_ATTR {
                       const auto source = L::load(pixels + i);
                       return L::sum(L::tinted(source, mask + i, player), L::under(source, below));
                   });
}

HWY_FLATTEN void add_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [pixels = run.pixels]<class L>(L, auto below, std::size_t i) HWY_ATTR {
        return L::sum(L::load(pixels + i), below);
    });
}

HWY_FLATTEN void shade_chunks(const ChunkRun& run, const ChunkTarget& target) {
    combine_chunks(run, target, [shade = run.bytes]<class L>(L, auto below, std::size_t i) HWY_ATTR {
        return hn::Sub(below, L::joined(L::lost(L::blue_red(below), L::spread_bytes(shade + i, 0)),
                                        L::lost(L::green_alpha(below), L::spread_bytes(shade + i, 0x80800000))));
    });
}

// `change(lanes, pixels, index)`, over a multiple of `narrow_lanes` pixels.
template <class Change>
HWY_INLINE void change_pixels(std::span<Pixel> pixels, Change change) {
    std::size_t i = 0;
    for (; i + wide_lanes <= pixels.size(); i += wide_lanes) {
        All::store(change(All(), All::load(&pixels[i]), i), &pixels[i]);
    }
    if (i < pixels.size()) { One::store(change(One(), One::load(&pixels[i]), i), &pixels[i]); }
}

HWY_FLATTEN void tint_pixels(std::span<Pixel> pixels, const std::uint8_t* mask, Pixel player) {
    change_pixels(pixels, [=]<class L>(L, auto p, std::size_t i) HWY_ATTR { return L::tinted(p, mask + i, player); });
}

HWY_FLATTEN void multiply_pixels(std::span<Pixel> pixels, Pixel factor) {
    change_pixels(pixels, [=]<class L>(L, auto p, std::size_t) HWY_ATTR {
        return L::joined(L::times(L::blue_red(p), L::word_pair(blue_of(factor), red_of(factor))),
                         L::times(L::green_alpha(p), L::word_pair(green_of(factor), alpha_of(factor))));
    });
}

HWY_FLATTEN void hallucinate_pixels(std::span<Pixel> pixels) {
    change_pixels(pixels, []<class L>(L, auto p, std::size_t) HWY_ATTR {
        const auto red = hn::Mul(L::spread(p, 0x80028002), L::words(77));
        const auto green = hn::Mul(L::spread(p, 0x80018001), L::words(151));
        const auto blue = hn::Mul(L::spread(p, 0x80008000), L::words(28));
        const auto luma = hn::ShiftRight<8>(hn::Add(hn::Add(red, green), hn::Add(blue, L::words(128))));
        const auto low = hn::ShiftRight<6>(hn::Mul(luma, L::word_pair(170, 48)));
        const auto high = hn::Or(hn::ShiftRight<6>(hn::Mul(luma, L::word_pair(72, 0))), L::word_pair(0, 255));
        return L::joined(hn::Min(low, L::alphas(p)), hn::Min(high, L::alphas(p)));
    });
}

HWY_FLATTEN void fill_shape_pixels(std::span<Pixel> pixels, const Pixel* filling, unsigned amount) {
    change_pixels(pixels, [=]<class L>(L, auto p, std::size_t i) HWY_ATTR {
        return L::sum(L::scaled(p, L::words(255 - amount)),
                      L::scaled(L::scaled(L::load(filling + i), L::alphas(p)), L::words(amount)));
    });
}

void copy_area(ConstImageView from, ImageView to, const Pixel* next) {
    if (from.width < line_pixels) {
        copy_pixels(from, to);
        return;
    }
    for (int y = 0; y < from.height; ++y, next += from.stride) {
        const Pixel* source = from.row(y);
        Pixel* target = to.row(y);
        // The last step may overlap the one before it.
        for (int x = 0; x < from.width; x += line_pixels) {
            const int at = std::min(x, from.width - line_pixels);
            hwy::Prefetch(next + x);
            for (int i = 0; i < line_pixels; i += wide_lanes) {
                All::store(All::load(source + at + i), target + at + i);
            }
        }
    }
}

// Pixels with their red first. All but the `last` of a step may write past their end.
template <class L>
HWY_INLINE void store_three_bytes_each(typename L::Pixels pixels, bool last, std::uint8_t* to) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> order{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    const hn::FixedTag<std::uint8_t, 16> block;
    const auto packed = hn::TableLookupBytes(hn::BitCast(typename L::ByteTag(), pixels),
                                             hn::LoadDup128(typename L::ByteTag(), order.data()));
    const auto store = [&](auto four, bool exactly, std::uint8_t* place) HWY_ATTR {
        if (!exactly) { return hn::StoreU(four, block, place); }
        hn::StoreU(hn::LowerHalf(four), hn::FixedTag<std::uint8_t, 8>(), place);
        const std::uint32_t rest =
            hn::GetLane(hn::BitCast(hn::FixedTag<std::uint32_t, 4>(), hn::ShiftRightBytes<8>(block, four)));
        std::memcpy(place + 8, &rest, sizeof rest);
    };
    if constexpr (L::count == 4) {
        store(packed, last, to);
    } else {
        store(hn::LowerHalf(packed), false, to);
        store(hn::UpperHalf(block, packed), last, to + 12);
    }
}

template <PixelFormat Format, class L>
HWY_INLINE void store_as(typename L::Pixels pixels, bool last, std::uint8_t* to, std::ptrdiff_t plane_stride) {
    using Tag = L::PixelTag;
    const auto store_low_bytes = [](auto values, std::uint8_t* place) HWY_ATTR {
        hn::StoreU(hn::TruncateTo(hn::Rebind<std::uint8_t, Tag>(), values), hn::Rebind<std::uint8_t, Tag>(), place);
    };
    if constexpr (Format == PixelFormat::bgra) {
        hn::StoreU(hn::BitCast(typename L::ByteTag(), pixels), typename L::ByteTag(), to);
    } else if constexpr (Format == PixelFormat::rgba) {
        hn::StoreU(hn::BitCast(typename L::ByteTag(), L::spread(pixels, 0x03000102)), typename L::ByteTag(), to);
    } else if constexpr (Format == PixelFormat::rgb) {
        store_three_bytes_each<L>(pixels, last, to);
    } else if constexpr (Format == PixelFormat::grey) {
        const auto pairs =
            hn::BitCast(Tag(), hn::Add(hn::Mul(L::blue_red(pixels), L::word_pair(blue_in_grey, red_in_grey)),
                                       hn::Mul(L::green_alpha(pixels), L::word_pair(green_in_grey, 0))));
        store_low_bytes(hn::ShiftRight<8>(hn::Add(hn::Add(pairs, hn::ShiftRight<16>(pairs)), hn::Set(Tag(), 128))), to);
    } else {
        store_low_bytes(hn::ShiftRight<16>(pixels), to);
        store_low_bytes(hn::ShiftRight<8>(pixels), to + plane_stride);
        store_low_bytes(pixels, to + 2 * plane_stride);
    }
}

// One row of pixels on its way through the fog, from left to right.
template <PixelFormat Format, bool Streamed>
class LitRow {
public:
    LitRow(const Pixel* source, const Canvas& canvas, const LightRows& light, int y)
        : source_(source),
          target_(canvas.place_of(0, y)),
          plane_stride_(canvas.plane_stride),
          light_(light),
          y_(y),
          weight_(light.lines ? light.weights[y] : 0) {}

    // The ends are streamed too, where they can be: a plain store would have to wait for the rest of its line.
    HWY_INLINE void draw(int width) {
        if (Streamed) {
            const auto past_line = reinterpret_cast<std::uintptr_t>(target_) / sizeof(Pixel) % line_pixels;
            const int head = std::min(static_cast<int>((line_pixels - past_line) % line_pixels), width);
            draw_singly(head < width ? head % 4 : width);
            draw_steps<Four, 4>(head);
        }
        draw_steps<std::conditional_t<bytes_per_pixel(Format) == sizeof(Pixel), All, One>, line_pixels>(width);
        draw_steps<Four, 4>(width);
        draw_singly(width);
    }

private:
    HWY_INLINE void draw_singly(int end) {
        const Canvas row{.bytes = target_, .plane_stride = plane_stride_, .format = Format};
        for (; x_ < end; ++x_) { row.set(x_, 0, dim(source_[x_], light_.at(x_, y_))); }
    }

    HWY_INLINE Fogging fogging() const { return light_.lines ? light_.lines[x_] : Fogging::none; }

    template <class L, int Step>
    HWY_INLINE void draw_steps(int end) {
        using Pixels = L::Pixels;
        const auto upper = L::words(256 - weight_);
        const auto lower = L::words(weight_);
        while (x_ + Step <= end) {
            if (fogging() == Fogging::none) {
                draw_run<L, Step>(end, [](Pixels p, int) HWY_ATTR { return p; });
            } else if (fogging() == Fogging::half) {
                draw_run<L, Step>(end, [](Pixels p, int) HWY_ATTR { return L::halved(p); });
            } else {
                draw_run<L, Step>(end, [&](Pixels p, int x) HWY_ATTR {
                    const auto above = hn::Mul(L::as_words(L::widened(light_.top + x)), upper);
                    const auto below = hn::Mul(L::as_words(L::widened(light_.bottom + x)), lower);
                    const auto mixed = hn::Add(hn::Add(above, L::words(128)), below);
                    return L::dimmed(p, L::spread(hn::BitCast(typename L::PixelTag(), mixed), 0x80018001));
                });
            }
        }
    }

    // For as long as the fog is of one kind.
    template <class L, int Step, class Lit>
    HWY_INLINE void draw_run(int end, Lit lit) {
        for (const Fogging kind = fogging(); x_ + Step <= end && fogging() == kind; x_ += Step) {
            HWY_UNROLL(4)
            for (int i = 0; i < Step; i += L::count) {
                const auto p = lit(L::load(source_ + x_ + i), x_ + i);
                std::uint8_t* const place = target_ + std::ptrdiff_t{x_ + i} * bytes_per_pixel(Format);
                Streamed ? hn::Stream(p, typename L::PixelTag(), reinterpret_cast<Pixel*>(place))
                         : store_as<Format, L>(p, i + L::count == Step, place, plane_stride_);
            }
        }
    }

    const Pixel* source_;
    std::uint8_t* target_;
    std::ptrdiff_t plane_stride_;
    LightRows light_;
    int y_;
    unsigned weight_;
    int x_ = 0;
};

template <PixelFormat Format, bool Streamed = false>
HWY_NOINLINE HWY_FLATTEN void light_rows(ConstImageView from, const Canvas& to, const LightRows& light) {
    for (int y = 0; y < from.height; ++y) { LitRow<Format, Streamed>(from.row(y), to, light, y).draw(from.width); }
}

void light_area(ConstImageView from, const Canvas& to, const LightRows& light, bool streamed) {
    using enum PixelFormat;
    if (streamed) {
        light_rows<bgra, true>(from, to, light);
        return hwy::FlushStream();
    }
    constexpr std::array by_format{light_rows<bgra>, light_rows<rgba>, light_rows<rgb>, light_rows<grey>,
                                   light_rows<planar>};
    by_format[static_cast<std::size_t>(to.format)](from, to, light);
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
                                 light_area};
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
    with_each_instruction_set([&] {
        if (&fastest_kernels() != &plain_kernels()) { sets.push_back(&fastest_kernels()); }
    });
    return sets;
}

} // namespace craterline
#endif

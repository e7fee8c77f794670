// Included once for each instruction set, by perspective_vector.cpp.
#if defined(CRATERLINE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_LANES
#undef CRATERLINE_LANES
#else
#define CRATERLINE_LANES
#endif

#include <array>

#include <hwy/highway.h>

#include "base/pixel.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// More columns at once would part ways more often.
constexpr hn::CappedTag<float, 8> floats;
constexpr hn::CappedTag<std::int32_t, 8> ints;
constexpr hn::CappedTag<std::uint32_t, 8> words;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;
using Words = hn::Vec<decltype(words)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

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

// Each channel has 16 bits, so it has room to be multiplied by up to 256.
struct Colors {
    Words blue_red, green_alpha;
};

// Of each half of a word.
HWY_INLINE Words high_bytes(Words values) {
#if HWY_TARGET == HWY_SCALAR
    return hn::ShiftRight<8>(values) & all(0xFF00FFU);
#else
    return hn::BitCast(words,
                       hn::ShiftRight<8>(hn::BitCast(hn::Repartition<std::uint16_t, decltype(words)>(), values)));
#endif
}

HWY_INLINE Colors split(Words pixels) { return {pixels & all(0xFF00FFU), high_bytes(pixels)}; }
HWY_INLINE Colors times(Colors colors, Words factor) { return {colors.blue_red * factor, colors.green_alpha * factor}; }
HWY_INLINE Colors plus(Colors a, Colors b) { return {a.blue_red + b.blue_red, a.green_alpha + b.green_alpha}; }
HWY_INLINE Colors over_256(Colors colors) { return {high_bytes(colors.blue_red), high_bytes(colors.green_alpha)}; }
HWY_INLINE Words pixels_over_256(Colors colors) {
    return high_bytes(colors.blue_red) | (colors.green_alpha & all(0xFF00FF00U));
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

struct Pairs {
    Words first, second;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Pairs pairs_at(const std::uint32_t* from, const std::int32_t* at) {
    return {all(from[*at]), all(from[*at + 1])};
}

#else

// Two neighbours at each of some places. Loading them as one is three times as fast as two gather instructions.
template <class Tag>
HWY_INLINE hn::Vec<Tag> packed_pairs(Tag tag, const std::uint32_t* from, const std::int32_t* at) {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
        return hn::LoadU(tag, from + *at);
    } else if constexpr (hn::MaxLanes(Tag()) == 4) {
        const hn::Half<Tag> half;
        return hn::Combine(tag, packed_pairs(half, from, at + 1), packed_pairs(half, from, at));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, packed_pairs(half, from, at + 4), packed_pairs(half, from, at));
    }
}

HWY_INLINE Pairs pairs_at(const std::uint32_t* from, const std::int32_t* at) {
    const Words low = packed_pairs(words, from, at);
    const Words high = packed_pairs(words, from, at + 2);
    const Words even = hn::InterleaveLower(words, low, high);
    const Words odd = hn::InterleaveUpper(words, low, high);
    const Words first = hn::InterleaveLower(words, even, odd);
    return {first, hn::InterleaveUpper(words, even, odd)};
}

#endif

HWY_INLINE Colors blend_of(Pairs pairs, Words share) {
    return over_256(mixed(split(pairs.first), split(pairs.second), share));
}

// A vector's worth of values in memory.
template <class Value>
struct alignas(lanes * sizeof(Value)) Stored {
    std::array<Value, lanes> values;
    HWY_INLINE auto get() const { return hn::Load(hn::CappedTag<Value, lanes>(), values.data()); }
    HWY_INLINE void set(hn::Vec<hn::CappedTag<Value, lanes>> vector) {
        hn::Store(vector, hn::CappedTag<Value, lanes>(), values.data());
    }
};

struct StoredColors {
    Stored<std::uint32_t> blue_red, green_alpha;
    HWY_INLINE Colors get() const { return {blue_red.get(), green_alpha.get()}; }
    HWY_INLINE void set(Colors colors) {
        blue_red.set(colors.blue_red);
        green_alpha.set(colors.green_alpha);
    }
};

// Which row of a picture each row of the screen shows, in 256ths.
class Stretch {
public:
    Stretch(float first, float step, int rows)
        : first_(static_cast<std::int64_t>(first * 65536.0)),
          step_(static_cast<std::int64_t>(step * 65536.0)),
          last_(rows * 256 - 257) {}
    int at(int row) const { return static_cast<int>(std::clamp<std::int64_t>((first_ + row * step_) >> 8, 0, last_)); }

private:
    std::int64_t first_, step_, last_;
};

HWY_INLINE Words stretched(const StoredColors* rows, int at) {
    return pixels_over_256(mixed(rows[at >> 8].get(), rows[(at >> 8) + 1].get(), all(at & 255U)));
}

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_TEXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_TEXELS
#undef CRATERLINE_SOLID_TEXELS
#else
#define CRATERLINE_SOLID_TEXELS
#endif

#include "draw/mesh/shaders/float_lanes.hpp"
#include "draw/solid/tile_passes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

using namespace models::HWY_NAMESPACE;
namespace hn = hwy::HWY_NAMESPACE;

// Pixels in lanes, and bilinear samples of them in whole numbers.

struct alignas(32) IntRow {
    std::array<std::int32_t, lane_count> values;
};
HWY_INLINE IntRow stored(Ints lanes) {
    IntRow row;
    hn::StoreU(lanes, IntTag(), row.values.data());
    return row;
}
HWY_INLINE Ints words(std::uint32_t all) { return ints(static_cast<int>(all)); }
HWY_INLINE Ints load_words(const void* from) { return hn::LoadU(IntTag(), static_cast<const std::int32_t*>(from)); }
HWY_INLINE void store_words(Ints lanes, void* to) { hn::StoreU(lanes, IntTag(), static_cast<std::int32_t*>(to)); }
HWY_INLINE Ints select_words(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}
HWY_INLINE Mask same(Ints a, Ints b) { return hn::RebindMask(FloatTag(), hn::Eq(a, b)); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(FloatTag(), mask); }
HWY_INLINE unsigned bits_in(Mask mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(FloatTag(), mask, bits.data());
    return bits[0];
}
HWY_INLINE Floats lane_numbers() { return hn::Iota(FloatTag(), 0); }
HWY_INLINE Floats clamp(Floats value, Floats least, Floats most) { return min(max(value, least), most); }
HWY_INLINE Triple root(const Triple& a) { return {sqrt(a.x), sqrt(a.y), sqrt(a.z)}; }

// These wrap around, which is defined only for lanes with no sign.
using WordTag = hn::RebindToUnsigned<IntTag>;
HWY_INLINE hn::Vec<WordTag> bits_of(Ints a) { return hn::BitCast(WordTag(), a); }
template <int Bits>
HWY_INLINE Ints shifted_down(Ints a) {
    return hn::BitCast(IntTag(), hn::ShiftRight<Bits>(bits_of(a)));
}
HWY_INLINE Ints sum(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Add(bits_of(a), bits_of(b))); }
HWY_INLINE Ints difference(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Sub(bits_of(a), bits_of(b))); }
HWY_INLINE Ints product(Ints a, Ints b) { return hn::BitCast(IntTag(), hn::Mul(bits_of(a), bits_of(b))); }
template <int Bits>
HWY_INLINE Ints shifted_up(Ints a) {
    return hn::BitCast(IntTag(), hn::ShiftLeft<Bits>(bits_of(a)));
}

// Exact at each power of two, and straight between them.
HWY_INLINE Floats rough_log2(Floats value) {
    return floats(hn::BitCast(IntTag(), value.lanes)) * (1.0F / (1 << 23)) - 127;
}

// Each channel has 16 bits, so it has room to be multiplied by up to 256.
struct Channels {
    Ints blue_red, green_alpha;
};
HWY_INLINE Ints low_bytes(Ints a) { return hn::And(a, ints(0xFF00FF)); }
HWY_INLINE Ints high_bytes(Ints a) { return low_bytes(shifted_down<8>(a)); }
HWY_INLINE Channels split(Ints pixels) { return {low_bytes(pixels), high_bytes(pixels)}; }
HWY_INLINE Channels over_256(const Channels& a) { return {high_bytes(a.blue_red), high_bytes(a.green_alpha)}; }
HWY_INLINE Channels times(const Channels& a, Ints by) { return {product(a.blue_red, by), product(a.green_alpha, by)}; }
HWY_INLINE Channels plus(const Channels& a, const Channels& b) {
    return {sum(a.blue_red, b.blue_red), sum(a.green_alpha, b.green_alpha)};
}
// 256 times the mixture. A negative difference borrows from the channel above, and the sum pays that back.
HWY_INLINE Channels mixed(const Channels& from, const Channels& to, Ints share) {
    return {sum(shifted_up<8>(from.blue_red), product(difference(to.blue_red, from.blue_red), share)),
            sum(shifted_up<8>(from.green_alpha), product(difference(to.green_alpha, from.green_alpha), share))};
}
HWY_INLINE Floats low_half(Ints a) { return floats(hn::And(a, ints(0xFFFF))); }
HWY_INLINE Floats high_half(Ints a) { return floats(shifted_down<16>(a)); }
// Red, green and blue, and then alpha, from 0 to `whole`.
constexpr float whole = 255 * 256;
HWY_INLINE Quad unpacked(const Channels& a) {
    return {{high_half(a.blue_red), low_half(a.green_alpha), low_half(a.blue_red)}, high_half(a.green_alpha)};
}
HWY_INLINE Floats share_in(Ints word, int byte) {
    return floats(hn::And(hn::ShiftRightSame(word, 8 * byte), ints(255))) * (1.0F / 255);
}
HWY_INLINE Triple color_in(Ints pixels) { return {share_in(pixels, 2), share_in(pixels, 1), share_in(pixels, 0)}; }
// With no alpha. No channel is negative.
HWY_INLINE Ints pixels_of(const Triple& color) {
    const auto byte = [](Floats value) HWY_ATTR { return truncated(min(value * 255 + 0.5F, 255)); };
    return hn::Or(hn::Or(hn::ShiftLeft<16>(byte(color.x)), hn::ShiftLeft<8>(byte(color.y))), byte(color.z));
}

struct Pairs {
    Ints first, second;
};

#if HWY_TARGET == HWY_SCALAR
template <class Address>
HWY_INLINE Pairs pairs_at(const Address& address_of) {
    std::array<std::int32_t, 2> pair{};
    std::memcpy(pair.data(), address_of(0), sizeof(pair));
    return {ints(pair[0]), ints(pair[1])};
}
#else
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> packed_pairs(Tag tag, const Address& address_of, int lane) {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
        return hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(address_of(lane)));
    } else {
        constexpr int apart = hn::MaxLanes(Tag()) == 4 ? 1 : 4;
        const hn::Half<Tag> half;
        return hn::Combine(tag, packed_pairs(half, address_of, lane + apart), packed_pairs(half, address_of, lane));
    }
}

// Two neighbours for each lane. Loading them as one is three times as fast as two gather instructions.
template <class Address>
HWY_INLINE Pairs pairs_at(const Address& address_of) {
    const Ints low = packed_pairs(IntTag(), address_of, 0);
    const Ints high = packed_pairs(IntTag(), address_of, 2);
    const Ints even = hn::InterleaveLower(IntTag(), low, high);
    const Ints odd = hn::InterleaveUpper(IntTag(), low, high);
    return {hn::InterleaveLower(IntTag(), even, odd), hn::InterleaveUpper(IntTag(), even, odd)};
}
#endif

template <class Value>
HWY_INLINE Pairs pairs_in(const Value* values, const IntRow& at) {
    return pairs_at([&](int lane) { return values + static_cast<std::uint32_t>(at.values[lane]); });
}

// Along one axis: a texel, and how far on towards the next, of 256.
struct Tap {
    Ints first, share;
};
// `place` is in 256ths of a texel, from the middle of the first. `last` is one less than a power of two.
HWY_INLINE Tap repeating(Floats place, Ints last) {
    const Ints fine = truncated(clamp(place, -1e9F, 1e9F));
    return {hn::And(hn::ShiftRight<8>(fine), last), hn::And(fine, ints(255))};
}
HWY_INLINE Tap clamped(Floats texel, int count) {
    const Ints fine = truncated(clamp(texel * 256, 0, static_cast<float>((count - 1) * 256 - 1)));
    return {hn::ShiftRight<8>(fine), hn::And(fine, ints(255))};
}

HWY_INLINE Channels blend_of(const Pairs& pairs, Ints share) {
    return over_256(mixed(split(pairs.first), split(pairs.second), share));
}
// 256 times the colour. `start` is where each lane's picture begins among the texels.
HWY_INLINE Channels bilinear(const Pixel* texels, int stride, const Tap& x, const Tap& y, Ints start = ints(0)) {
    const IntRow at = stored(hn::Add(hn::Add(hn::Mul(y.first, ints(stride)), x.first), start));
    return mixed(blend_of(pairs_in(texels, at), x.share), blend_of(pairs_in(texels + stride, at), x.share), y.share);
}
// From its finest level. The place is in repeats.
HWY_INLINE Quad sample(const Texture& texture, Floats across, Floats down) {
    const auto scale = static_cast<float>(256 * texture.side());
    const Ints last = ints(texture.side() - 1);
    return unpacked(bilinear(texture.texels().data(), texture.side() + 1, repeating(across * scale, last),
                             repeating(down * scale, last)));
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

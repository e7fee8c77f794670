// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_TEXELS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_TEXELS
#undef CRATERLINE_SOLID_TEXELS
#else
#define CRATERLINE_SOLID_TEXELS
#endif

#include "draw/solid/shaders/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// Pixels in lanes, and bilinear samples of them in whole numbers.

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
    const auto byte = [](Floats value) HWY_ATTR { return rounded(min(value, 1) * 255); };
    return hn::Or(hn::Or(hn::ShiftLeft<16>(byte(color.x)), hn::ShiftLeft<8>(byte(color.y))), byte(color.z));
}

// Along one axis: a texel, and how far on towards the next, of 256.
struct Tap {
    Ints first, share;
};
// `place` is in 256ths of a texel, from the middle of the first. `last` is one less than a power of two.
HWY_INLINE Tap repeating(Ints place, Ints last) {
    return {hn::And(hn::ShiftRight<8>(place), last), hn::And(place, ints(255))};
}
HWY_INLINE Tap clamped(Floats texel, int count) {
    const Ints fine = hn::And(as_words(clamp(texel * 256, 0, static_cast<float>((count - 1) * 256 - 1)) + (1 << 23)),
                              ints((1 << 23) - 1));
    return {hn::ShiftRight<8>(fine), hn::And(fine, ints(255))};
}

HWY_INLINE Channels blend_of(const Pairs& pairs, Ints share) {
    return over_256(mixed(split(pairs.first), split(pairs.second), share));
}
struct Samples {
    // `start` is where each lane's picture begins among the texels.
    static HWY_INLINE Samples at(const Tap& x, const Tap& y, int stride, Ints start = ints(0)) {
        return {stored(hn::Add(hn::Add(hn::Mul(y.first, ints(stride)), x.first), start)), x.share, y.share};
    }
    // 256 times the colour.
    HWY_INLINE Channels from(const Pixel* texels, int stride) const {
        return mixed(blend_of(pairs_in(texels, first), across), blend_of(pairs_in(texels + stride, first), across),
                     down);
    }

    IntRow first;
    Ints across, down;
};
HWY_INLINE Channels bilinear(const Pixel* texels, int stride, const Tap& x, const Tap& y) {
    return Samples::at(x, y, stride).from(texels, stride);
}
// From its finest level. The place is in repeats.
HWY_INLINE Quad sample(const Texture& texture, Floats across, Floats down) {
    const auto scale = static_cast<float>(256 * texture.side());
    const Ints last = ints(texture.side() - 1);
    const auto tap = [&](Floats place)
                         HWY_ATTR { return repeating(rounded((place - floats(rounded(place))) * scale), last); };
    return unpacked(bilinear(texture.texels().data(), texture.side() + 1, tap(across), tap(down)));
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

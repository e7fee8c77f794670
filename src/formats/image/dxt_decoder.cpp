#include "formats/byte_reader.hpp"
#include "formats/image/dxt.hpp"

namespace craterline {
namespace {

// Repeating the top bits makes the largest value 255.
constexpr Pixel from_565(unsigned color) {
    const unsigned red = color >> 11;
    const unsigned green = color >> 5 & 63;
    const unsigned blue = color & 31;
    return rgba(red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2);
}

template <unsigned Weight>
constexpr Pixel blend(Pixel weighted, Pixel other) {
    const auto channel = [](unsigned a, unsigned b) { return (Weight * a + b) / (Weight + 1); };
    return rgba(channel(red_of(weighted), red_of(other)), channel(green_of(weighted), green_of(other)),
                channel(blue_of(weighted), blue_of(other)));
}

// `finish` gets each texel's colour, in order, and gives its pixel.
template <class Finish>
void decode_colors(const std::uint8_t* block, bool always_four, Pixel* out, std::ptrdiff_t stride, Finish finish) {
    const std::uint16_t color0 = load_u16(block);
    const std::uint16_t color1 = load_u16(block + 2);
    const std::array<Pixel, 4> palette = dxt_palette(color0, color1, always_four || color0 > color1);
    std::uint32_t indices = load_u32(block + 4);
    for (int y = 0; y < dxt_block_side; ++y) {
        for (int x = 0; x < dxt_block_side; ++x, indices >>= 2) { out[y * stride + x] = finish(palette[indices & 3]); }
    }
}

std::uint64_t load_u64(const std::uint8_t* at) { return load_u32(at) | std::uint64_t{load_u32(at + 4)} << 32; }

} // namespace

std::array<Pixel, 4> dxt_palette(std::uint16_t color0, std::uint16_t color1, bool four_colors) {
    const Pixel first = from_565(color0);
    const Pixel last = from_565(color1);
    if (four_colors) { return {first, last, blend<2>(first, last), blend<2>(last, first)}; }
    return {first, last, blend<1>(first, last), 0};
}

std::array<Pixel, 8> dxt_alpha_palette(unsigned first, unsigned last) {
    std::array<Pixel, 8> alphas{first << 24, last << 24, 0, 0, 0, 0, 0, 255U << 24};
    if (first > last) {
        for (unsigned i = 2; i < 8; ++i) { alphas[i] = ((8 - i) * first + (i - 1) * last) / 7 << 24; }
    } else {
        for (unsigned i = 2; i < 6; ++i) { alphas[i] = ((6 - i) * first + (i - 1) * last) / 5 << 24; }
    }
    return alphas;
}

void decode_dxt_block(DxtFormat format, const std::uint8_t* block, Pixel* out, std::ptrdiff_t stride) {
    constexpr Pixel color_bits = 0xFFFFFF;
    if (format == DxtFormat::dxt1) {
        decode_colors(block, false, out, stride, [](Pixel color) { return color; });
    } else if (format == DxtFormat::dxt3) {
        decode_colors(block + 8, true, out, stride, [bits = load_u64(block)](Pixel color) mutable {
            const Pixel alpha = (bits & 15) * 17;
            bits >>= 4;
            return (color & color_bits) | alpha << 24;
        });
    } else {
        const std::array<Pixel, 8> alphas = dxt_alpha_palette(block[0], block[1]);
        decode_colors(block + 8, true, out, stride, [&alphas, bits = load_u64(block) >> 16](Pixel color) mutable {
            const Pixel alpha = alphas[bits & 7];
            bits >>= 3;
            return (color & color_bits) | alpha;
        });
    }
}

} // namespace craterline

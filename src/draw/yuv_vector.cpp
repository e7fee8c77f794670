// Highway compiles this file once for each instruction set, by including it again. The compiler vectorises the loops.
#include "draw/yuv.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/yuv_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

// The weights are of 65536.
HWY_INLINE std::uint8_t luma_of(Pixel p) {
    return static_cast<std::uint8_t>(
        (11966 * (p >> 16 & 255) + 40254 * (p >> 8 & 255) + 4064 * (p & 255) + (33 << 15)) >> 16);
}

HWY_INLINE void store_chroma(Pixel a, Pixel b, Pixel c, Pixel d, std::uint8_t& u, std::uint8_t& v) {
    constexpr Pixel apart = 0xFF00FF;
    constexpr Pixel middle = 257 << 17;
    const Pixel red_and_blue = (a & apart) + (b & apart) + (c & apart) + (d & apart);
    const Pixel red = red_and_blue >> 16;
    const Pixel blue = red_and_blue & 0xFFFF;
    const Pixel green = ((a & 0xFF00) + (b & 0xFF00) + (c & 0xFF00) + (d & 0xFF00)) >> 8;
    u = static_cast<std::uint8_t>((middle + 28784 * blue - 6596 * red - 22188 * green) >> 18);
    v = static_cast<std::uint8_t>((middle + 28784 * red - 26145 * green - 2639 * blue) >> 18);
}

void luma_row(const Pixel* __restrict pixels, std::size_t width, std::uint8_t* __restrict out) {
    for (std::size_t x = 0; x < width; ++x) { out[x] = luma_of(pixels[x]); }
    if (width % 2 != 0) { out[width] = out[width - 1]; }
}

void chroma_row(const Pixel* __restrict upper, const Pixel* __restrict lower, std::size_t width,
                std::uint8_t* __restrict u, std::uint8_t* __restrict v) {
    for (std::size_t x = 0; x < width / 2; ++x) {
        store_chroma(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1], u[x], v[x]);
    }
    if (width % 2 != 0) {
        store_chroma(upper[width - 1], upper[width - 1], lower[width - 1], lower[width - 1], u[width / 2],
                     v[width / 2]);
    }
}

void fill_planes(ConstImageView picture, std::uint8_t* planes) {
    const Size size = video_size(picture.size());
    const auto width = static_cast<std::size_t>(size.width);
    std::uint8_t* u = planes + size.area();
    for (int y = 0; y < size.height; y += 2, u += width / 2) {
        const Pixel* const lower = picture.row(std::min(y + 1, picture.height - 1));
        luma_row(picture.row(y), picture.width, planes + y * width);
        luma_row(lower, picture.width, planes + (y + 1) * width);
        chroma_row(picture.row(y), lower, picture.width, u, u + size.area() / 4);
    }
}

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline {

HWY_EXPORT(fill_planes);
// NOLINTEND(readability-identifier-naming)

void convert_to_yuv(ConstImageView picture, ByteBuffer& planes) {
    planes.resize(video_size(picture.size()).area() * 3 / 2);
    HWY_DYNAMIC_DISPATCH(fill_planes)(picture, planes.data());
}

} // namespace craterline
#endif

#include <cmath>
#include <random>

#include <gtest/gtest.h>

#include "base/grid.hpp"
#include "draw/instruction_sets.hpp"
#include "draw/sprites/kernels.hpp"
#include "draw/yuv.hpp"

namespace craterline::test {
namespace {

Image speckled(Size size) {
    std::mt19937 dice(size.width);
    Image picture(size);
    std::ranges::generate(picture.pixels(), [&] { return opaque(dice()); });
    return picture;
}

ByteBuffer bytes_of(Pixel p, PixelFormat format) {
    const auto [r, g, b] =
        std::array<std::uint8_t, 3>{static_cast<std::uint8_t>(red_of(p)), static_cast<std::uint8_t>(green_of(p)),
                                    static_cast<std::uint8_t>(blue_of(p))};
    switch (format) {
        case PixelFormat::bgra: return {b, g, r, 255};
        case PixelFormat::rgba: return {r, g, b, 255};
        case PixelFormat::grey: return {static_cast<std::uint8_t>(std::lround((77 * r + 150 * g + 29 * b) / 256.0))};
        default: return {r, g, b};
    }
}

} // namespace

TEST(Formats, EveryKernelWritesEachOfThemAndNotAByteMore) {
    constexpr int stride = 200;
    constexpr int plane = 2 * stride;
    for (int index = 0; index < 5 * 45; ++index) {
        const auto format = static_cast<PixelFormat>(index % 5);
        const Image picture = speckled({1 + index / 5, 2});
        ByteBuffer expected(3 * plane + 1, 7);
        for_each_point(ScreenRect::of(picture.size()), [&](ScreenPoint at) {
            int place = 1 + at.y * stride + at.x * bytes_per_pixel(format);
            for (const std::uint8_t byte : bytes_of(picture.at(at.x, at.y), format)) {
                expected[std::exchange(place, place + (format == PixelFormat::planar ? plane : 1))] = byte;
            }
        });
        for (const Kernels* kernels : supported_kernels()) {
            ByteBuffer bytes(expected.size(), 7);
            kernels->light_area(picture.view(), {&bytes[1], picture.size(), stride, plane, format}, {}, false);
            ASSERT_EQ(bytes, expected) << kernels->name << ", format " << index % 5 << ", width " << picture.width();
        }
    }
}

TEST(Formats, YuvFollowsBt709) {
    const Image picture = speckled({71, 5});
    const auto color_at = [&](int x, int y) {
        const Pixel p = picture.at(std::min(x, 70), std::min(y, 4));
        return std::array{red_of(p) / 255.0, (0.2126 * red_of(p) + 0.7152 * green_of(p) + 0.0722 * blue_of(p)) / 255,
                          blue_of(p) / 255.0};
    };
    with_each_instruction_set([&] {
        ByteBuffer planes;
        convert_to_yuv(picture.view(), planes);
        ASSERT_EQ(planes.size(), 72 * 6 * 3 / 2);
        for_each_point(ScreenRect::of({36, 3}), [&](ScreenPoint at) {
            double u = 128;
            double v = 128;
            for (int i = 0; i < 4; ++i) {
                const auto [r, luma, b] = color_at(2 * at.x + i % 2, 2 * at.y + i / 2);
                EXPECT_NEAR(planes[(2 * at.y + i / 2) * 72 + 2 * at.x + i % 2], 16 + 219 * luma, 0.51);
                u += 224 * (b - luma) / 1.8556 / 4;
                v += 224 * (r - luma) / 1.5748 / 4;
            }
            EXPECT_NEAR(planes[72 * 6 + at.y * 36 + at.x], u, 0.51);
            EXPECT_NEAR(planes[72 * 6 + 36 * 3 + at.y * 36 + at.x], v, 0.51);
        });
    });
}

} // namespace craterline::test

// Highway compiles this file once for each instruction set, by including it again.
#include <array>
#include <cstring>

#include "draw/pixel_formats.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/pixel_formats_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// NOLINTBEGIN(readability-identifier-naming): HWY_NAMESPACE and the export table are Highway's names
HWY_BEFORE_NAMESPACE();
namespace craterline::HWY_NAMESPACE {

// Red first, four pixels at a time. Gives how many it has done.
std::size_t store_fours([[maybe_unused]] const Pixel* pixels, [[maybe_unused]] std::size_t count,
                        [[maybe_unused]] std::size_t width, [[maybe_unused]] std::uint8_t* bytes) {
    std::size_t done = 0;
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::FixedTag<std::uint8_t, 16> tag;
    constexpr std::array<std::uint8_t, 16> with_alpha{2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15};
    constexpr std::array<std::uint8_t, 16> without_alpha{2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    const auto order = hn::LoadU(tag, (width == 4 ? with_alpha : without_alpha).data());
    // Without alpha a store reaches into the next two pixels.
    for (; done + 6 <= count; done += 4) {
        const auto four = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(pixels + done));
        hn::StoreU(hn::TableLookupBytes(four, order), tag, bytes + done * width);
    }
#endif
    return done;
}

} // namespace craterline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace craterline {

HWY_EXPORT(store_fours);
// NOLINTEND(readability-identifier-naming)

void store_pixels(const Pixel* pixels, std::size_t count, PixelFormat format, std::uint8_t* bytes) {
    if (format == PixelFormat::bgra) {
        std::memcpy(bytes, pixels, count * sizeof(Pixel));
        return;
    }
    const std::size_t width = bytes_per_pixel(format);
    for (std::size_t i = HWY_DYNAMIC_DISPATCH(store_fours)(pixels, count, width, bytes); i < count; ++i) {
        const Pixel red_first = rgba(blue_of(pixels[i]), green_of(pixels[i]), red_of(pixels[i]), alpha_of(pixels[i]));
        std::memcpy(bytes + i * width, &red_first, width);
    }
}

void load_pixels(const std::uint8_t* bytes, std::size_t count, PixelFormat format, Pixel* pixels) {
    const std::size_t red = format == PixelFormat::bgra ? 2 : 0;
    for (std::size_t i = 0; i < count; ++i, bytes += bytes_per_pixel(format)) {
        pixels[i] = rgba(bytes[red], bytes[1], bytes[2 - red]);
    }
}

} // namespace craterline
#endif

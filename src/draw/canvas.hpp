#pragma once

#include <array>
#include <cstring>

#include "base/image.hpp"

namespace craterline {

// The first three are named for the order of a pixel's bytes. `planar` is all the red, then the green, then the blue.
enum class PixelFormat : std::uint8_t { bgra, rgba, rgb, grey, planar };

// In one plane.
constexpr int bytes_per_pixel(PixelFormat format) {
    constexpr std::array bytes{4, 4, 3, 1, 1};
    return bytes[static_cast<std::size_t>(format)];
}

// BT.601's weights, of 256.
constexpr unsigned red_in_grey = 77, green_in_grey = 150, blue_in_grey = 29;
constexpr std::uint8_t grey_of(Pixel p) {
    return static_cast<std::uint8_t>(
        (red_in_grey * red_of(p) + green_in_grey * green_of(p) + blue_in_grey * blue_of(p) + 128) >> 8);
}

// Where an opaque picture ends up: anyone's memory, in any format and with any alignment.
struct Canvas {
    static Canvas of(ImageView view) {
        return {reinterpret_cast<std::uint8_t*>(view.pixels), view.size(), view.stride * std::ptrdiff_t{sizeof(Pixel)}};
    }

    Canvas part(ScreenRect area) const {
        return {place_of(area.left, area.top), area.size(), stride, plane_stride, format};
    }
    std::uint8_t* place_of(int x, int y) const {
        return bytes + y * stride + std::ptrdiff_t{x} * bytes_per_pixel(format);
    }
    // Whether it can be blended in, and then that.
    bool holds_pixels() const {
        return format == PixelFormat::bgra && (reinterpret_cast<std::uintptr_t>(bytes) | stride) % sizeof(Pixel) == 0;
    }
    ImageView pixels() const {
        return {reinterpret_cast<Pixel*>(bytes), size.width, size.height, stride / std::ptrdiff_t{sizeof(Pixel)}};
    }

    void set(int x, int y, Pixel pixel) const {
        std::uint8_t* const place = place_of(x, y);
        if (format == PixelFormat::grey) {
            *place = grey_of(pixel);
        } else if (format == PixelFormat::bgra) {
            std::memcpy(place, &pixel, sizeof pixel);
        } else {
            const std::ptrdiff_t step = format == PixelFormat::planar ? plane_stride : 1;
            place[0] = static_cast<std::uint8_t>(red_of(pixel));
            place[step] = static_cast<std::uint8_t>(green_of(pixel));
            place[2 * step] = static_cast<std::uint8_t>(blue_of(pixel));
            if (format == PixelFormat::rgba) { place[3] = static_cast<std::uint8_t>(alpha_of(pixel)); }
        }
    }

    std::uint8_t* bytes = nullptr;
    Size size;
    std::ptrdiff_t stride = 0, plane_stride = 0; // in bytes
    PixelFormat format = PixelFormat::bgra;
};

// They have one size.
void store_pixels(ConstImageView from, const Canvas& to);
Image pixels_in(const Canvas& canvas);

} // namespace craterline

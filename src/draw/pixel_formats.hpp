#pragma once

#include <cstddef>

#include "base/pixel.hpp"

namespace craterline {

// By the order of a pixel's bytes in memory.
enum class PixelFormat : std::uint8_t { bgra, rgba, rgb };

constexpr std::size_t bytes_per_pixel(PixelFormat format) { return format == PixelFormat::rgb ? 3 : 4; }

// `bytes` need not be aligned.
void store_pixels(const Pixel* pixels, std::size_t count, PixelFormat format, std::uint8_t* bytes);
// They come out opaque.
void load_pixels(const std::uint8_t* bytes, std::size_t count, PixelFormat format, Pixel* pixels);

} // namespace craterline

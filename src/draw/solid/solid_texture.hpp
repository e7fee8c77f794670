#pragma once

#include <bit>
#include <vector>

#include "base/bytes.hpp"
#include "base/image.hpp"
#include "draw/serial.hpp"

namespace craterline::solid {

// A square that repeats, with its mipmaps down to one texel. Each level has its first column and row again at its end,
// so that a bilinear sample is two pairs of neighbours.
class Texture {
public:
    static constexpr int largest_side = 1024;

    // Its side is a power of two.
    explicit Texture(Image finest);
    // As `bytes` gave them.
    explicit Texture(Bytes bytes);

    int side() const { return side_; }
    int levels() const { return std::bit_width(static_cast<unsigned>(side_)); }
    std::span<const Pixel> texels() const { return texels_; }
    Bytes bytes() const { return {reinterpret_cast<const std::uint8_t*>(texels_.data()), texels().size_bytes()}; }
    Serial serial() const { return serial_; }

private:
    int side_ = 1;
    std::vector<Pixel> texels_;
    Serial serial_ = new_serial();
};

} // namespace craterline::solid

#pragma once

#include <initializer_list>

#include "base/bytes.hpp"
#include "base/grid.hpp"
#include "base/image.hpp"
#include "base/math/hash.hpp"

namespace craterline::test {

// Lays a file out field by field, without the product's writers.
struct ArtLayout {
    ByteBuffer bytes;

    ArtLayout& u8(std::initializer_list<int> values) {
        for (const int value : values) { bytes.push_back(static_cast<std::uint8_t>(value)); }
        return *this;
    }
    ArtLayout& u16(std::initializer_list<int> values) {
        for (const int value : values) { u8({value, value >> 8}); }
        return *this;
    }
    ArtLayout& u32(std::initializer_list<int> values) {
        for (const int value : values) { u16({value, value >> 16}); }
        return *this;
    }
    ArtLayout& text(std::string_view text) {
        for (const char letter : text) { u8({letter}); }
        return *this;
    }
    ArtLayout& zeros_to(std::size_t offset) {
        bytes.resize(offset);
        return *this;
    }
    ArtLayout& dds_header(int width, int height, std::string_view format, int data_bytes) {
        const std::size_t start = bytes.size();
        text("DDS ").u32({124, 0x81007, height, width, data_bytes}).zeros_to(start + 76).u32({32, 4}).text(format);
        return zeros_to(start + 108).u32({0x1000}).zeros_to(start + 128);
    }
};

template <class Paint>
Image painted(Size size, Paint paint) {
    Image image(size);
    for_each_point(TexelRect::of(size), [&](TexelPoint p) { image.at(p.x, p.y) = paint(p.x, p.y); });
    return image;
}

// Black and white, which DXT keeps exactly.
inline Image speckled(Size size, std::uint32_t seed) {
    return painted(size, [&](int x, int y) { return opaque(hash_position(x, y, seed) % 2 * 0xFFFFFF); });
}

inline ByteBuffer patched(ByteBuffer bytes, std::size_t at, std::initializer_list<std::uint8_t> with) {
    for (const std::uint8_t byte : with) { bytes.at(at++) = byte; }
    return bytes;
}

} // namespace craterline::test

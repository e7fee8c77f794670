#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"
#include "formats/image/dxt.hpp"

namespace craterline {

// The largest level of a DDS texture. `blocks` points into the file and covers the whole size.
struct Dds {
    DxtFormat format = DxtFormat::dxt1;
    Size size;
    Bytes blocks;
    int levels = 1; // that the header claims, this one included
};

// `origin` is where the bytes lie in the named file, when they are only a part of it.
Result<Dds> parse_dds(const File& file, std::size_t origin = 0);

// Gives straight pixels, reading only the blocks under `part`. What lies outside the texture is transparent.
Image decode_dds(const Dds& texture, TexelRect part);
Image decode_dds(const Dds& texture);

// Pads the image to a multiple of 4 by repeating its last row and column. The image is not empty.
ByteBuffer write_dds(ConstImageView straight, DxtFormat format, DxtSource source = DxtSource::painted);
// Keeps the size of the first level. Each of the others is half the one before, rounded down but not to 0.
ByteBuffer write_dds_levels(std::span<const Image> levels, DxtFormat format, DxtSource source);

// Appends a DDS file whose blocks are all zero, and gives them, to be filled before `to` grows again.
std::span<std::uint8_t> append_blank_dds(ByteBuffer& to, Size blocks, DxtFormat format);

} // namespace craterline

#include "formats/image/tga.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/stb_image_reader.hpp"

namespace craterline {

Result<Image> decode_tga(const File& file) {
    ByteReader reader(file);
    const Bytes header = reader.take(18, "the TGA header");
    if (reader.error()) { return fail(*reader.error()); }
    const int type = header[2] & ~8;
    const Size size{load_u16(&header[12]), load_u16(&header[14])};
    // stb goes by content, and must not be handed one of its other formats.
    if (header[1] > 1 || type < 1 || type > 3) { return fail(error_at_byte(file.name, 1, "not a TGA texture")); }
    if (size.area() == 0 || std::max(size.width, size.height) > limits::texture_side) {
        return fail(error_at_byte(file.name, 12,
                                  fmt::format("the texture is {}x{}; a side must be from 1 to {}", size.width,
                                              size.height, limits::texture_side)));
    }
    const Failure cut_off = fail(error_at_byte(file.name, file.bytes.size(), "the file ends before its last pixel"));
    const bool packed = header[2] != type;
    if (reader.left() < header[0] + (packed ? size.area() / 64 : size.area() * ((header[16] + 7) / 8))) {
        return cut_off;
    }

    if (stb_image_size(file) != size) { return fail(error_at_byte(file.name, 16, "this kind of TGA is not read")); }
    return decode_with_stb(file);
}

ByteBuffer write_tga(const Image& straight) {
    const bool has_alpha = std::ranges::any_of(straight.pixels(), [](Pixel p) { return alpha_of(p) != 255; });
    ByteBuffer file(12);
    file[2] = 2; // true colour
    append_u16(file, straight.width());
    append_u16(file, straight.height());
    append_u8(file, has_alpha ? 32 : 24);
    append_u8(file, has_alpha ? 8 : 0);
    for (int y = straight.height() - 1; y >= 0; --y) {
        for (const Pixel pixel : std::span(straight.view().row(y), straight.width())) {
            append_u32(file, pixel);
            if (!has_alpha) { file.pop_back(); }
        }
    }
    return file;
}

} // namespace craterline

#include "formats/tga.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

// stb makes up zeros past the end of a file, so the file is fed to it through this, which notices.
struct Source {
    Bytes left;
    bool ran_out = false;

    static int read(void* self, char* into, int wanted) {
        Source& source = *static_cast<Source*>(self);
        const std::size_t count = as_text(source.left).copy(into, wanted);
        source.ran_out = source.ran_out || count == 0;
        source.left = source.left.subspan(count);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        Bytes& left = static_cast<Source*>(self)->left;
        left = left.subspan(std::min<std::size_t>(count, left.size()));
    }
    static int at_end(void* self) { return static_cast<Source*>(self)->left.empty() ? 1 : 0; }
};

} // namespace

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

    Source source{file.bytes};
    const stbi_io_callbacks callbacks{Source::read, Source::skip, Source::at_end};
    Size decoded;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load_from_callbacks(&callbacks, &source, &decoded.width, &decoded.height, nullptr, 4), stbi_image_free);
    if (!bytes || decoded != size) { return fail(error_at_byte(file.name, 16, "this kind of TGA is not read")); }
    if (source.ran_out) { return cut_off; }
    Image image(size);
    for (const stbi_uc* at = bytes.get(); Pixel & pixel : image.pixels()) {
        pixel = rgba(at[0], at[1], at[2], at[3]);
        at += 4;
    }
    return image;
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

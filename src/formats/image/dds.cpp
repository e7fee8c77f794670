#include "formats/image/dds.hpp"

#include <bit>

#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

constexpr std::string_view dds_magic = "DDS ";
constexpr std::size_t dds_header_bytes = 128;
constexpr std::size_t height_at = 12;
constexpr std::size_t width_at = 16;
constexpr std::size_t levels_at = 28;
constexpr std::size_t format_flags_at = 80;
constexpr std::size_t format_name_at = 84;
constexpr std::uint32_t has_format_name = 4;
constexpr std::array<std::string_view, 3> format_names{"DXT1", "DXT3", "DXT5"}; // by DxtFormat

} // namespace

Result<Dds> parse_dds(const File& file, std::size_t origin) {
    ByteReader reader(file, origin);
    if (as_text(reader.take(dds_magic.size(), "the DDS signature")) != dds_magic) {
        reader.refuse_at(0, "not a DDS texture");
    }
    reader.seek(0, "the DDS header");
    const Bytes header = reader.take(dds_header_bytes, "the DDS header");
    if (reader.error()) { return fail(*reader.error()); }

    const std::uint32_t height = load_u32(&header[height_at]);
    const std::uint32_t width = load_u32(&header[width_at]);
    if (std::min(width, height) == 0 || std::max(width, height) > limits::texture_side) {
        reader.refuse_at(height_at, fmt::format("the texture is {}x{}; a side must be from 1 to {}", width, height,
                                                limits::texture_side));
    }
    const std::string_view name = as_text(header.subspan(format_name_at, 4));
    const std::size_t format = std::ranges::find(format_names, name) - format_names.begin();
    if ((load_u32(&header[format_flags_at]) & has_format_name) == 0) {
        reader.refuse_at(format_flags_at, "the texture is uncompressed; only DXT1, DXT3 and DXT5 are read");
    } else if (format == format_names.size()) {
        reader.refuse_at(
            format_name_at,
            fmt::format("the texture's format is \"{}\"; only DXT1, DXT3 and DXT5 are read", printable(name)));
    }
    if (reader.error()) { return fail(*reader.error()); }

    Dds texture{static_cast<DxtFormat>(format), {static_cast<int>(width), static_cast<int>(height)}};
    texture.levels = static_cast<int>(
        std::clamp<std::uint32_t>(load_u32(&header[levels_at]), 1, std::bit_width(std::max(width, height))));
    texture.blocks = reader.take(dxt_blocks_over(texture.size).area() * dxt_block_bytes(texture.format),
                                 fmt::format("the {}x{} {} texture", width, height, name));
    if (reader.error()) { return fail(*reader.error()); }
    return texture;
}

Image decode_dds(const Dds& texture, TexelRect part) {
    if (part.empty()) { return {}; }
    Image image(part.size());
    const TexelRect wanted = part.clipped(TexelRect::of(texture.size));
    if (wanted.empty()) { return image; }

    const ImageView out = image.view();
    const std::size_t block_bytes = dxt_block_bytes(texture.format);
    const std::size_t row_bytes = dxt_blocks_over(texture.size).width * block_bytes;
    const Size end = dxt_blocks_over({wanted.right, wanted.bottom});
    const TexelRect blocks{wanted.left / dxt_block_side, wanted.top / dxt_block_side, end.width, end.height};
    for_each_point(blocks, [&](TexelPoint at) {
        const std::uint8_t* block = &texture.blocks[at.y * row_bytes + at.x * block_bytes];
        const auto whole =
            TexelRect::at({at.x * dxt_block_side, at.y * dxt_block_side}, {dxt_block_side, dxt_block_side});
        const TexelRect shown = whole.clipped(wanted);
        const ImageView to = out.part(TexelRect::at(shown.corner() - part.corner(), shown.size()));
        if (shown == whole) {
            decode_dxt_block(texture.format, block, to.pixels, to.stride);
        } else {
            DxtTexels texels;
            decode_dxt_block(texture.format, block, texels.data(), dxt_block_side);
            const ConstImageView from{texels.data(), dxt_block_side, dxt_block_side, dxt_block_side};
            copy_pixels(from.part(TexelRect::at(shown.corner() - whole.corner(), shown.size())), to);
        }
    });
    return image;
}

Image decode_dds(const Dds& texture) { return decode_dds(texture, TexelRect::of(texture.size)); }

std::span<std::uint8_t> append_blank_dds(ByteBuffer& to, Size blocks, DxtFormat format) {
    const std::size_t start = to.size();
    const std::size_t data_bytes = blocks.area() * dxt_block_bytes(format);
    to.resize(start + dds_header_bytes + data_bytes);
    std::uint8_t* header = &to[start];
    std::ranges::copy(dds_magic, header);
    store_u32(header + 4, dds_header_bytes - dds_magic.size());
    store_u32(header + 8, 0x81007); // the fields in use: capabilities, height, width, pixel format, data size
    store_u32(header + height_at, blocks.height * dxt_block_side);
    store_u32(header + width_at, blocks.width * dxt_block_side);
    store_u32(header + 20, data_bytes);
    store_u32(header + 76, 32); // bytes of the pixel format
    store_u32(header + format_flags_at, has_format_name);
    std::ranges::copy(format_names[static_cast<std::size_t>(format)], header + format_name_at);
    store_u32(header + 108, 0x1000); // a plain texture
    return std::span(to).last(data_bytes);
}

ByteBuffer write_dds(ConstImageView straight, DxtFormat format, DxtSource source) {
    const Size blocks = dxt_blocks_over(straight.size());
    ByteBuffer file;
    encode_dxt_blocks(format, straight, append_blank_dds(file, blocks, format).data(),
                      blocks.width * dxt_block_bytes(format), source);
    return file;
}

ByteBuffer write_dds_levels(std::span<const Image> levels, DxtFormat format, DxtSource source) {
    ByteBuffer file = write_dds(levels[0].view(), format, source);
    store_u32(&file[height_at], levels[0].height());
    store_u32(&file[width_at], levels[0].width());
    if (levels.size() == 1) { return file; }
    store_u32(&file[8], load_u32(&file[8]) | 0x20000); // the count of levels is in use
    store_u32(&file[levels_at], levels.size());
    store_u32(&file[108], 0x401008); // a texture of several levels
    for (const Image& level : levels.subspan(1)) {
        const ByteBuffer alone = write_dds(level.view(), format, source);
        append_bytes(file, Bytes(alone).subspan(dds_header_bytes));
    }
    return file;
}

} // namespace craterline

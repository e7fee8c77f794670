#include "formats/starcraft/art/dds_grp.hpp"

#include <cassert>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

constexpr unsigned scale_bits = 0x0F;
constexpr unsigned paletted_bit = 0x10;
constexpr unsigned dds_grp_version = 0x10;

Size read_size(ByteReader& reader, std::string_view what) {
    const std::size_t at = reader.offset();
    const Size size{reader.u16(what), reader.u16(what)};
    if (std::max(size.width, size.height) > limits::art_frame_side) {
        reader.refuse_at(at, fmt::format("{} gives {}x{}; the limit is {} a side", what, size.width, size.height,
                                         limits::art_frame_side));
    }
    return size;
}

Result<void> read_paletted_frames(ByteReader& reader, std::size_t count, DdsGrp& group) {
    const Size size = read_size(reader, "the frame size");
    group.palette = reader.take(color_table_bytes, "the palette");
    const Bytes indices = reader.take(count * size.area(), fmt::format("the data of {} frames", count));
    if (reader.error()) { return fail(*reader.error()); }
    for (std::size_t i = 0; i < count; ++i) {
        group.frames.push_back({size, {}, indices.subspan(i * size.area(), size.area())});
    }
    return {};
}

Result<void> read_dds_frames(const File& file, ByteReader& reader, std::size_t count, DdsGrp& group) {
    for (std::size_t i = 0; i < count; ++i) {
        const std::string header = fmt::format("the header of frame {}", i);
        reader.u32(header);
        const Size size = read_size(reader, header);
        const std::size_t length = reader.u32(header);
        const std::size_t origin = reader.offset();
        const Bytes bytes = reader.take(length, fmt::format("frame {}", i));
        if (reader.error()) { return fail(*reader.error()); }
        if (bytes.empty() || size.area() == 0) {
            group.frames.emplace_back();
            continue;
        }
        CRL_TRY(const Dds texture, parse_dds({file.name, bytes}, origin));
        group.frames.push_back({size, texture});
    }
    return {};
}

ByteBuffer header_for(std::size_t count, unsigned form) {
    ByteBuffer file;
    append_u32(file, 8);
    append_u16(file, count);
    append_u8(file, form);
    append_u8(file, dds_grp_version);
    return file;
}

} // namespace

PaletteIndices DdsGrp::indices(std::size_t frame) const {
    PaletteIndices indices(frames[frame].size);
    std::ranges::copy(frames[frame].indices, indices.values().begin());
    return indices;
}

Image DdsGrp::decode(std::size_t frame) const {
    return palette.empty() ? decode_dds(frames[frame].texture, TexelRect::of(frames[frame].size))
                           : colored(indices(frame), load_color_table(palette));
}

Result<DdsGrp> parse_dds_grp(const File& file) {
    ByteReader reader(file);
    reader.u32("the file size");
    const std::size_t count = reader.u16("the frame count");
    const unsigned word = reader.u16("the format word");
    DdsGrp group{static_cast<int>(word & scale_bits)};
    if ((word & ~(scale_bits | paletted_bit)) != dds_grp_version << 8 ||
        (group.scale != 1 && group.scale != 2 && group.scale != 4)) {
        reader.refuse_at(6, fmt::format("not a .dds.grp or .dds.vr4 file: its format word is {:#06x}", word));
    }
    if (reader.error()) { return fail(*reader.error()); }

    CRL_TRY((word & paletted_bit) != 0 ? read_paletted_frames(reader, count, group)
                                       : read_dds_frames(file, reader, count, group));
    return group;
}

ByteBuffer write_dds_grp(std::span<const Image> frames, DxtFormat format, int scale) {
    assert(std::in_range<std::uint16_t>(frames.size()));
    ByteBuffer file = header_for(0, scale);
    for (const Image& frame : frames) { append_dds_grp_frame(file, frame, format, DxtSource::painted); }
    return file;
}

void append_dds_grp_frame(ByteBuffer& file, const Image& frame, DxtFormat format, DxtSource source) {
    const ByteBuffer texture = frame.empty() ? ByteBuffer{} : write_dds(frame.view(), format, source);
    append_u32(file, 0);
    append_u16(file, frame.width());
    append_u16(file, frame.height());
    append_u32(file, texture.size());
    append_bytes(file, texture);
    store_u32(file.data(), file.size());
    store_u16(&file[4], load_u16(&file[4]) + 1);
}

ByteBuffer write_paletted_dds_grp(std::span<const PaletteIndices> frames, const ColorTable& colors, int scale) {
    ByteBuffer file = header_for(frames.size(), scale | paletted_bit);
    const Size size = frames.empty() ? Size() : frames[0].size();
    append_u16(file, size.width);
    append_u16(file, size.height);
    append_color_table(file, colors);
    for (const PaletteIndices& frame : frames) { append_bytes(file, frame.values()); }
    store_u32(file.data(), file.size());
    return file;
}

} // namespace craterline

#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/anim_layout.hpp"

namespace craterline {
namespace {

using namespace anim_layout;

constexpr std::string_view mask_magic = "BMP ";

struct Header {
    int scale = 0;
    std::size_t layer_count = 0, entry_count = 0;
    Bytes layer_names;
};

Header read_header(ByteReader& reader, int wanted_type) {
    if (as_text(reader.take(magic.size(), "the signature")) != magic) { reader.refuse_at(0, "not an .anim file"); }
    Header header{.scale = reader.u8("the scale")};
    const int type = reader.u8("the type");
    if (type == many_entries && wanted_type == one_entry) {
        reader.refuse_at(5, "an SD .anim with many images, such as mainSD.anim, cannot serve as one image");
    } else if (type != wanted_type) {
        reader.refuse_at(5, fmt::format("the type is {}; it must be {}", type, wanted_type));
    } else if (type == one_entry && header.scale != 2 && header.scale != 4) {
        reader.refuse_at(4, fmt::format("the scale is {}; it must be 4 (HD) or 2 (HD2)", header.scale));
    } else if (type == many_entries && header.scale != 1) {
        reader.refuse_at(4, fmt::format("the scale is {}; with many images it must be 1 (SD)", header.scale));
    }
    reader.u16("the header");
    header.layer_count = reader.u16("the layer count");
    if (header.layer_count > name_slots) {
        reader.refuse_at(8, fmt::format("{} layers; the format has room for {}", header.layer_count, name_slots));
    }
    header.entry_count = reader.u16("the entry count");
    header.layer_names = reader.take(name_slots * name_bytes, "the table of layer names");
    return header;
}

Result<std::vector<AnimLayer>> read_layers(const File& file, ByteReader& reader, const Header& header) {
    const Bytes records = reader.take(header.layer_count * layer_bytes, "a layer's record");
    if (reader.error()) { return fail(*reader.error()); }
    std::vector<AnimLayer> layers;
    for (std::size_t slot = 0; slot < header.layer_count; ++slot) {
        const Bytes record = records.subspan(slot * layer_bytes);
        const std::uint32_t offset = load_u32(record.data());
        if (offset == 0) { continue; }

        const std::string_view padded = as_text(header.layer_names.subspan(slot * name_bytes, name_bytes));
        const std::string name(padded.substr(0, padded.find('\0')));
        const std::string what = fmt::format("layer \"{}\"", printable(name));
        reader.seek(offset, what);
        const Bytes bytes = reader.take(load_u32(&record[4]), what);
        if (as_text(bytes).starts_with(mask_magic)) {
            const Size size{load_u16(&record[8]), load_u16(&record[10])};
            reader.seek(offset + mask_magic.size(), what);
            layers.push_back({name, {.size = size}, reader.take(size.area(), what)});
        } else if (!reader.error()) {
            CRL_TRY(const Dds texture, parse_dds({file.name, bytes}, offset));
            layers.push_back({name, texture});
        }
        if (reader.error()) { return fail(*reader.error()); }
    }
    return layers;
}

std::vector<AnimFrame> read_frames(ByteReader& reader, std::size_t table_at, std::size_t count, int scale) {
    reader.seek(table_at, "the frame table");
    const Bytes table = reader.take(count * frame_bytes, "the frame table");
    // An HD2 file has the HD file's table, and the SD one counts in map pixels.
    const int shrink = scale == 1 ? 1 : hd_texels_per_pixel / scale;
    const int grow = scale == 1 ? hd_texels_per_pixel : 1;
    std::vector<AnimFrame> frames;
    for (std::size_t at = 0; at < table.size(); at += frame_bytes) {
        const auto field = [&](std::size_t index) { return load_u16(&table[at + 2 * index]); };
        const TexelPoint offset{static_cast<std::int16_t>(field(2)), static_cast<std::int16_t>(field(3))};
        const Size size{field(4), field(5)};
        if (std::max(size.width, size.height) * grow > limits::art_frame_side) {
            reader.refuse_at(table_at + at + 8, fmt::format("frame {} is {}x{}; the limit is {} a side", frames.size(),
                                                            size.width, size.height, limits::art_frame_side / grow));
            break;
        }
        frames.push_back({TexelRect::at({field(0) / shrink, field(1) / shrink},
                                        {ceil_div(size.width, shrink), ceil_div(size.height, shrink)}),
                          TexelRect::at({offset.x * grow, offset.y * grow}, {size.width * grow, size.height * grow})});
    }
    return frames;
}

Result<Anim> read_entry(const File& file, int type, std::size_t at) {
    ByteReader reader(file);
    const Header header = read_header(reader, type);
    reader.seek(at, "an image's entry");
    const std::size_t frame_count = reader.u16("the frame count");
    if (const int other = reader.u16("the reference"); other != no_reference) {
        reader.refuse_at(at + 2, fmt::format("holds no art, only a reference to image {}", other));
    }
    const int grow = header.scale == 1 ? hd_texels_per_pixel : 1;
    Anim anim{header.scale, {reader.u16("the box's width") * grow, reader.u16("the box's height") * grow}};
    const std::size_t frames_at = reader.u32("the frame table's offset");
    if (reader.error()) { return fail(*reader.error()); }

    CRL_TRY(std::vector<AnimLayer> layers, read_layers(file, reader, header));
    anim.layers = std::move(layers);
    anim.frames = read_frames(reader, frames_at, frame_count, anim.scale);
    if (reader.error()) { return fail(*reader.error()); }
    return anim;
}

} // namespace

Image AnimLayer::decode(TexelRect part) const {
    if (!texture.blocks.empty()) { return decode_dds(texture, part); }
    Image image(part.size());
    for_each_point(part.clipped(TexelRect::of(texture.size)), [&](TexelPoint at) {
        const unsigned grey = mask[static_cast<std::size_t>(at.y) * texture.size.width + at.x];
        image.at(at.x - part.left, at.y - part.top) = rgba(grey, grey, grey, 255);
    });
    return image;
}

const AnimLayer* Anim::layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &AnimLayer::name);
    return found == layers.end() ? nullptr : &*found;
}

Result<Anim> parse_anim(const File& file) { return read_entry(file, one_entry, entry_at); }

bool is_sd_anim(const File& file) {
    return as_text(file.bytes).starts_with(magic) && file.bytes.size() > 5 && file.bytes[5] == many_entries;
}

Result<SdAnim> parse_sd_anim(const File& file) {
    ByteReader reader(file);
    SdAnim all{file, std::vector<SdAnim::Entry>(read_header(reader, many_entries).entry_count)};
    for (SdAnim::Entry& entry : all.entries) { entry.offset = reader.u32("the table of images"); }
    for (SdAnim::Entry& entry : all.entries) {
        reader.seek(entry.offset + 2, "an image's entry");
        const std::size_t other = reader.u16("the reference");
        if (other == no_reference) { continue; }
        if (other >= all.entries.size()) {
            reader.refuse_at(entry.offset + 2,
                             fmt::format("a reference to image {}, and there are {}", other, all.entries.size()));
        }
        entry.reference = other;
    }
    if (reader.error()) { return fail(*reader.error()); }
    return all;
}

Result<Anim> SdAnim::image(std::size_t index) const {
    return read_entry(file, many_entries, entries[entries[index].reference.value_or(index)].offset);
}

} // namespace craterline

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/anim.hpp"
#include "formats/anim_layout.hpp"
#include "formats/byte_reader.hpp"

namespace craterline {
namespace {

using namespace anim_layout;

// Gives the scale.
int read_kind(ByteReader& reader) {
    if (as_text(reader.take(magic.size(), "the signature")) != magic) { reader.refuse_at(0, "not an .anim file"); }
    const int scale = reader.u8("the scale");
    const int type = reader.u8("the type");
    if (type == many_entries) {
        reader.refuse_at(5, "an SD .anim with many images, such as mainSD.anim, is not read; use the HD or HD2 art");
    } else if (type != one_entry) {
        reader.refuse_at(5, fmt::format("the type is {}; it must be {}", type, one_entry));
    } else if (scale != 2 && scale != 4) {
        reader.refuse_at(4, fmt::format("the scale is {}; it must be 4 (HD) or 2 (HD2)", scale));
    }
    reader.u16("the header");
    return scale;
}

Result<std::vector<AnimLayer>> read_layers(const File& file, ByteReader& reader, Bytes names, std::size_t count) {
    std::vector<AnimLayer> layers;
    for (std::size_t slot = 0; slot < count; ++slot) {
        reader.seek(layers_at + slot * layer_bytes, "the layer table");
        const Bytes record = reader.take(layer_bytes, "a layer's record");
        if (reader.error()) { return fail(*reader.error()); }
        const std::uint32_t offset = load_u32(record.data());
        if (offset == 0) { continue; }

        const std::string_view padded = as_text(names.subspan(slot * name_bytes, name_bytes));
        const std::string_view name = padded.substr(0, padded.find('\0'));
        const std::string what = fmt::format("layer \"{}\"", printable(name));
        reader.seek(offset, what);
        const Bytes bytes = reader.take(load_u32(&record[4]), what);
        if (reader.error()) { return fail(*reader.error()); }
        const Result<Dds> texture = parse_dds({file.name, bytes}, offset);
        if (!texture) { return fail(texture.error()); }
        layers.push_back({std::string(name), *texture});
    }
    return layers;
}

std::vector<AnimFrame> read_frames(ByteReader& reader, std::size_t table_at, std::size_t count, int scale) {
    reader.seek(table_at, "the frame table");
    const Bytes table = reader.take(count * frame_bytes, "the frame table");
    const int shrink = hd_texels_per_pixel / scale;
    std::vector<AnimFrame> frames;
    for (std::size_t at = 0; at < table.size(); at += frame_bytes) {
        const auto field = [&](std::size_t index) { return load_u16(&table[at + 2 * index]); };
        const TexelPoint offset{static_cast<std::int16_t>(field(2)), static_cast<std::int16_t>(field(3))};
        const Size size{field(4), field(5)};
        if (std::max(size.width, size.height) > limits::art_frame_side) {
            reader.refuse_at(table_at + at + 8, fmt::format("frame {} is {}x{}; the limit is {} a side", frames.size(),
                                                            size.width, size.height, limits::art_frame_side));
            break;
        }
        frames.push_back({TexelRect::at({field(0) / shrink, field(1) / shrink},
                                        {ceil_div(size.width, shrink), ceil_div(size.height, shrink)}),
                          TexelRect::at(offset, size)});
    }
    return frames;
}

} // namespace

const Dds* Anim::layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &AnimLayer::name);
    return found == layers.end() ? nullptr : &found->texture;
}

Result<Anim> parse_anim(const File& file) {
    ByteReader reader(file);
    Anim anim;
    anim.scale = read_kind(reader);
    const std::size_t layer_count = reader.u16("the layer count");
    if (layer_count > name_slots) {
        reader.refuse_at(8, fmt::format("{} layers; the format has room for {}", layer_count, name_slots));
    }
    reader.u16("the entry count");
    const Bytes names = reader.take(name_slots * name_bytes, "the table of layer names");
    const std::size_t frame_count = reader.u16("the frame count");
    if (const int other = reader.u16("the reference"); other != no_reference) {
        reader.refuse_at(entry_at + 2, fmt::format("holds no art, only a reference to image {}", other));
    }
    anim.box = {reader.u16("the box's width"), reader.u16("the box's height")};
    const std::size_t frames_at = reader.u32("the frame table's offset");
    if (reader.error()) { return fail(*reader.error()); }

    Result<std::vector<AnimLayer>> layers = read_layers(file, reader, names, layer_count);
    if (!layers) { return fail(layers.error()); }
    anim.layers = std::move(*layers);
    anim.frames = read_frames(reader, frames_at, frame_count, anim.scale);
    if (reader.error()) { return fail(*reader.error()); }
    return anim;
}

} // namespace craterline

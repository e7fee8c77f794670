#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>
#include <stb_rect_pack.h>

#include "base/limits.hpp"
#include "formats/anim.hpp"
#include "formats/anim_layout.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

using namespace anim_layout;
using Frames = std::span<const NewAnimFrame>;

struct Layer {
    std::string_view name;
    Image NewAnimFrame::* image = nullptr; // null for a layer that is never written
    DxtFormat format = DxtFormat::dxt1;
    Pixel (*stored)(Pixel) = nullptr; // null to store a pixel as it is
};

// The game's own slots. A block of zeros is nothing in each: transparent in DXT5, black in DXT1.
constexpr std::array<Layer, 7> layers{{
    {"diffuse", &NewAnimFrame::diffuse, DxtFormat::dxt5},
    {"bright"},
    {"teamcolor", &NewAnimFrame::teamcolor, DxtFormat::dxt1, [](Pixel p) { return opaque(red_of(p) * 0x010101U); }},
    {"emissive", &NewAnimFrame::emissive, DxtFormat::dxt1, opaque},
    {"normal"},
    {"specular"},
    {"ao_depth"},
}};

struct Atlas {
    Size blocks{1, 1};
    std::vector<std::size_t> originals; // by frame: the first frame with the same images
    std::vector<stbrp_rect> places;     // by frame, in blocks; only an original takes room
};

std::optional<std::string> fault_of(Frames frames, Size box, int scale) {
    if (scale != 2 && scale != 4) { return fmt::format("the scale is {}; it must be 4 or 2", scale); }
    if (!std::in_range<std::uint16_t>(frames.size())) { return fmt::format("{} frames are too many", frames.size()); }
    if (!std::in_range<std::uint16_t>(box.width) || !std::in_range<std::uint16_t>(box.height)) {
        return fmt::format("a box of {}x{} does not fit the format", box.width, box.height);
    }
    const int longest = limits::art_frame_side * scale / hd_texels_per_pixel;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const NewAnimFrame& frame = frames[i];
        const Size size = frame.diffuse.size();
        const auto matches = [&](const Image& image) { return image.empty() || image.size() == size; };
        if (std::max(size.width, size.height) > longest) {
            return fmt::format("frame {} is {}x{}; the limit is {} a side", i, size.width, size.height, longest);
        }
        if (!matches(frame.teamcolor) || !matches(frame.emissive)) {
            return fmt::format("the layers of frame {} differ in size", i);
        }
        if (!std::in_range<std::int16_t>(frame.offset.x) || !std::in_range<std::int16_t>(frame.offset.y)) {
            return fmt::format("frame {} lies too far from its box", i);
        }
    }
    return {};
}

std::vector<std::size_t> find_originals(Frames frames) {
    std::vector<std::size_t> originals;
    std::unordered_map<std::string_view, std::vector<std::size_t>> by_diffuse;
    for (const NewAnimFrame& frame : frames) {
        const std::span pixels = frame.diffuse.pixels();
        auto& alike = by_diffuse[{reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}];
        const auto same = std::ranges::find_if(alike, [&](std::size_t other) {
            return frames[other].diffuse.size() == frame.diffuse.size() && frames[other].teamcolor == frame.teamcolor &&
                   frames[other].emissive == frame.emissive;
        });
        originals.push_back(same != alike.end() ? *same : alike.emplace_back(originals.size()));
    }
    return originals;
}

std::optional<Atlas> pack(Frames frames) {
    constexpr int longest = limits::texture_side / dxt_block_side;
    Atlas atlas{.originals = find_originals(frames), .places = std::vector<stbrp_rect>(frames.size())};
    std::size_t area = 0;
    int widest = 1;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (atlas.originals[i] != i || frames[i].diffuse.empty()) { continue; }
        const Size blocks = dxt_blocks_over(frames[i].diffuse.size());
        atlas.places[i].w = blocks.width;
        atlas.places[i].h = blocks.height;
        area += blocks.area();
        widest = std::max(widest, blocks.width);
    }
    if (area == 0) { return atlas; }

    // Wider than square, so that the width reaches the limit before the height does.
    const int width = std::clamp(static_cast<int>(std::sqrt(area) * 1.25), widest, longest);
    std::vector<stbrp_node> nodes(width);
    stbrp_context packer;
    stbrp_init_target(&packer, width, longest, nodes.data(), width);
    if (stbrp_pack_rects(&packer, atlas.places.data(), static_cast<int>(frames.size())) == 0) { return {}; }
    for (const stbrp_rect& place : atlas.places) {
        atlas.blocks = {std::max(atlas.blocks.width, place.x + place.w),
                        std::max(atlas.blocks.height, place.y + place.h)};
    }
    return atlas;
}

void append_header(ByteBuffer& file, std::size_t frame_count, Size box, int scale) {
    append_bytes(file, bytes_of(magic));
    append_u8(file, scale);
    append_u8(file, one_entry);
    append_u16(file, 0);
    append_u16(file, layers.size());
    append_u16(file, 1);
    for (const Layer& layer : layers) {
        append_bytes(file, bytes_of(layer.name));
        file.resize(file.size() + name_bytes - layer.name.size());
    }
    file.resize(entry_at);
    append_u16(file, frame_count);
    append_u16(file, no_reference);
    append_u16(file, box.width);
    append_u16(file, box.height);
    constexpr std::size_t frames_at = layers_at + layers.size() * layer_bytes;
    append_u32(file, frames_at);
    file.resize(frames_at);
}

void append_frame_table(ByteBuffer& file, Frames frames, const Atlas& atlas, int scale) {
    const int grow = hd_texels_per_pixel / scale;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const stbrp_rect& place = atlas.places[atlas.originals[i]];
        const NewAnimFrame& frame = frames[i];
        for (const int field : {place.x * dxt_block_side * grow, place.y * dxt_block_side * grow, frame.offset.x,
                                frame.offset.y, frame.diffuse.width() * grow, frame.diffuse.height() * grow}) {
            append_u16(file, field);
        }
        append_u32(file, 1); // flags, as in the game's files
    }
}

void append_layer(ByteBuffer& file, std::size_t slot, Frames frames, const Atlas& atlas) {
    const Layer& layer = layers[slot];
    const std::size_t start = file.size();
    const std::span blocks = append_blank_dds(file, atlas.blocks, layer.format);
    const std::size_t block_bytes = dxt_block_bytes(layer.format);
    const std::size_t row_bytes = atlas.blocks.width * block_bytes;
    Image converted;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Image& image = frames[i].*layer.image;
        if (atlas.originals[i] != i || image.empty()) { continue; }
        if (layer.stored) {
            converted = image;
            std::ranges::transform(image.pixels(), converted.pixels().begin(), layer.stored);
        }
        encode_dxt_blocks(layer.format, layer.stored ? std::as_const(converted).view() : image.view(),
                          &blocks[atlas.places[i].y * row_bytes + atlas.places[i].x * block_bytes], row_bytes);
    }
    std::uint8_t* record = &file[layers_at + slot * layer_bytes];
    store_u32(record, start);
    store_u32(record + 4, file.size() - start);
    store_u16(record + 8, atlas.blocks.width * dxt_block_side);
    store_u16(record + 10, atlas.blocks.height * dxt_block_side);
}

} // namespace

Result<ByteBuffer> write_anim(Frames frames, Size box, int scale) {
    constexpr std::string_view writer = ".anim writer";
    if (const auto fault = fault_of(frames, box, scale)) { return fail(error_in(writer, *fault)); }
    const std::optional<Atlas> atlas = pack(frames);
    if (!atlas) {
        return fail(error_in(writer, fmt::format("the frames do not fit a texture of {0}x{0}", limits::texture_side)));
    }

    ByteBuffer file;
    append_header(file, frames.size(), box, scale);
    append_frame_table(file, frames, *atlas, scale);
    for (std::size_t slot = 0; slot < layers.size(); ++slot) {
        const auto image = layers[slot].image;
        const auto has_layer = [&](const NewAnimFrame& frame) { return !(frame.*image).empty(); };
        if (image == &NewAnimFrame::diffuse || (image != nullptr && std::ranges::any_of(frames, has_layer))) {
            append_layer(file, slot, frames, *atlas);
        }
    }
    return file;
}

} // namespace craterline

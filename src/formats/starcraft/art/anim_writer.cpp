#include "formats/starcraft/art/anim_writer.hpp"

#include <cmath>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>
#include <stb_rect_pack.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/dxt_refit.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/anim_layout.hpp"

namespace craterline {
namespace {

using namespace anim_layout;
using Frame = NewAnimImage::Frame;

constexpr std::array<std::string_view, 7> games_slots{"diffuse", "bright",   "teamcolor", "emissive",
                                                      "normal",  "specular", "ao_depth"};

Failure refusal(std::string cause) { return fail(error_in(".anim writer", std::move(cause))); }

struct Atlas {
    Size blocks{1, 1};
    std::vector<std::size_t> originals; // by frame: the first frame with the same images
    std::vector<stbrp_rect> places;     // by frame, in blocks; only an original takes room
    std::vector<TexelPoint> phases;     // by frame: how far into its first block it starts

    Size texels() const { return {blocks.width * dxt_block_side, blocks.height * dxt_block_side}; }
    TexelPoint corner_of(std::size_t frame) const {
        const std::size_t original = originals[frame];
        return TexelPoint{places[original].x, places[original].y} * dxt_block_side + phases[original];
    }
};

// How many units of the frame table a texel takes.
int growth_at(int scale) { return scale == 1 ? 1 : hd_texels_per_pixel / scale; }

Size texels_of(const Frame& frame, int scale) {
    return {ceil_div(frame.in_box.width(), growth_at(scale)), ceil_div(frame.in_box.height(), growth_at(scale))};
}

std::optional<std::string> fault_of(const NewAnimImage& image, int scale) {
    if (!std::in_range<std::uint16_t>(image.frames.size())) {
        return fmt::format("{} frames are too many", image.frames.size());
    }
    if (!std::in_range<std::uint16_t>(image.box.width) || !std::in_range<std::uint16_t>(image.box.height)) {
        return fmt::format("a box of {}x{} does not fit the format", image.box.width, image.box.height);
    }
    const int longest = limits::art_frame_side * scale / hd_texels_per_pixel;
    for (std::size_t i = 0; i < image.frames.size(); ++i) {
        const Frame& frame = image.frames[i];
        const Size size = texels_of(frame, scale);
        if (std::max(size.width, size.height) > longest) {
            return fmt::format("frame {} is {}x{}; the limit is {} a side", i, size.width, size.height, longest);
        }
        if (!std::ranges::all_of(frame.layers, [&](const Image& one) { return one.empty() || one.size() == size; })) {
            return fmt::format("the layers of frame {} differ in size", i);
        }
        if (!std::in_range<std::int16_t>(frame.in_box.left) || !std::in_range<std::int16_t>(frame.in_box.top)) {
            return fmt::format("frame {} lies too far from its box", i);
        }
    }
    return {};
}

std::vector<std::size_t> find_originals(std::span<const Frame> frames) {
    std::vector<std::size_t> originals;
    std::unordered_map<std::string_view, std::vector<std::size_t>> by_first_layer;
    for (const Frame& frame : frames) {
        const std::span pixels = frame.layers.empty() ? std::span<const Pixel>() : frame.layers[0].pixels();
        auto& alike = by_first_layer[{reinterpret_cast<const char*>(pixels.data()), pixels.size_bytes()}];
        const auto same =
            std::ranges::find_if(alike, [&](std::size_t other) { return frames[other].layers == frame.layers; });
        originals.push_back(same != alike.end() ? *same : alike.emplace_back(originals.size()));
    }
    return originals;
}

// The game's frames start anywhere in a block, and only on the same grid do their texels come back as they were.
TexelPoint phase_of(const NewAnimImage& image, const Frame& frame) {
    std::vector<ConstImageView> decoded;
    for (std::size_t i = 0; i < image.layers.size(); ++i) {
        if (image.layers[i].source != DxtSource::painted) { decoded.push_back(frame.layers[i].view()); }
    }
    return dxt_phase_of(decoded);
}

std::optional<Atlas> pack(const NewAnimImage& image, int scale) {
    constexpr int longest = limits::texture_side / dxt_block_side;
    const std::size_t count = image.frames.size();
    Atlas atlas{.originals = find_originals(image.frames),
                .places = std::vector<stbrp_rect>(count),
                .phases = std::vector<TexelPoint>(count)};
    std::size_t area = 0;
    int widest = 1;
    for (std::size_t i = 0; i < count; ++i) {
        const Size size = texels_of(image.frames[i], scale);
        if (atlas.originals[i] != i || size.area() == 0) { continue; }
        const TexelPoint phase = atlas.phases[i] = phase_of(image, image.frames[i]);
        const Size blocks = dxt_blocks_over({phase.x + size.width, phase.y + size.height});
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
    if (stbrp_pack_rects(&packer, atlas.places.data(), static_cast<int>(count)) == 0) { return {}; }
    for (const stbrp_rect& place : atlas.places) {
        atlas.blocks = {std::max(atlas.blocks.width, place.x + place.w),
                        std::max(atlas.blocks.height, place.y + place.h)};
    }
    return atlas;
}

void append_frame_table(ByteBuffer& file, std::span<const Frame> frames, const Atlas& atlas, int scale) {
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const TexelPoint corner = atlas.corner_of(i) * growth_at(scale);
        const TexelRect in_box = frames[i].in_box;
        for (const int field : {corner.x, corner.y, in_box.left, in_box.top, in_box.width(), in_box.height()}) {
            append_u16(file, field);
        }
        append_u32(file, 1); // flags, as in the game's files
    }
}

void append_texture(ByteBuffer& file, const NewAnimImage& image, std::size_t layer, const Atlas& atlas) {
    const DxtFormat format = *image.layers[layer].format;
    const std::span blocks = append_blank_dds(file, atlas.blocks, format);
    const std::size_t block_bytes = dxt_block_bytes(format);
    const std::size_t row_bytes = atlas.blocks.width * block_bytes;
    for (std::size_t i = 0; i < image.frames.size(); ++i) {
        const Image& texels = image.frames[i].layers[layer];
        if (atlas.originals[i] != i || texels.empty()) { continue; }
        encode_dxt_blocks(format, texels.view(),
                          &blocks[atlas.places[i].y * row_bytes + atlas.places[i].x * block_bytes], row_bytes,
                          image.layers[layer].source, atlas.phases[i]);
    }
}

void append_mask(ByteBuffer& file, const NewAnimImage& image, std::size_t layer, const Atlas& atlas) {
    Grid<std::uint8_t, Texels> mask(atlas.texels());
    for (std::size_t i = 0; i < image.frames.size(); ++i) {
        const Image& texels = image.frames[i].layers[layer];
        for_each_point(TexelRect::of(texels.size()), [&](TexelPoint at) {
            mask[atlas.corner_of(i) + at] = red_of(premultiply(texels.at(at.x, at.y)));
        });
    }
    append_bytes(file, bytes_of("BMP "));
    append_bytes(file, mask.values());
}

Image converted(Image image, Pixel (*stored)(Pixel)) {
    std::ranges::transform(image.pixels(), image.pixels().begin(), stored);
    return image;
}

} // namespace

Result<AnimWriter> AnimWriter::create(int scale, std::span<const std::string> layer_names, std::size_t image_count) {
    if (!std::in_range<std::uint16_t>(image_count)) {
        return refusal(fmt::format("{} images are too many", image_count));
    }
    const auto with_layers = [&](std::vector<std::string> slots) {
        for (const std::string& name : layer_names) {
            if (std::ranges::count(slots, name) == 0 && slots.size() <= name_slots) { slots.push_back(name); }
        }
        return slots;
    };
    std::vector<std::string> slots = with_layers({games_slots.begin(), games_slots.end()});
    if (scale == 1 || slots.size() > name_slots) { slots = with_layers({}); }
    if (slots.size() > name_slots) { return refusal(fmt::format("the format has room for {} layers", name_slots)); }

    AnimWriter writer(scale, slots);
    ByteBuffer& file = writer.file_;
    append_bytes(file, bytes_of(magic));
    append_u8(file, scale);
    append_u8(file, scale == 1 ? many_entries : one_entry);
    append_u16(file, 0);
    append_u16(file, slots.size());
    append_u16(file, image_count);
    for (const std::string& name : slots) {
        if (name.size() > name_bytes) {
            return refusal(fmt::format("a layer's name has {} bytes; the limit is {}", name.size(), name_bytes));
        }
        append_bytes(file, bytes_of(name));
        file.resize(file.size() + name_bytes - name.size());
    }
    file.resize(entry_at + (scale == 1 ? 4 * image_count : 0));
    return writer;
}

void AnimWriter::begin_entry(std::size_t frame_count, std::size_t reference, Size box) {
    if (scale_ == 1) { store_u32(&file_[entry_at + 4 * added_++], file_.size()); }
    append_u16(file_, frame_count);
    append_u16(file_, reference);
    append_u16(file_, box.width);
    append_u16(file_, box.height);
    append_u32(file_, reference == no_reference ? file_.size() + 4 + slots_.size() * layer_bytes : 0);
}

void AnimWriter::add_reference(std::size_t other_image) { begin_entry(0, other_image, {}); }

Result<void> AnimWriter::add(const NewAnimImage& image) {
    if (const auto fault = fault_of(image, scale_)) { return refusal(*fault); }
    const std::optional<Atlas> atlas = pack(image, scale_);
    if (!atlas) { return refusal(fmt::format("the frames do not fit a texture of {0}x{0}", limits::texture_side)); }

    begin_entry(image.frames.size(), no_reference, image.box);
    const std::size_t records_at = file_.size();
    file_.resize(records_at + slots_.size() * layer_bytes);
    append_frame_table(file_, image.frames, *atlas, scale_);
    for (std::size_t layer = 0; layer < image.layers.size(); ++layer) {
        const std::size_t start = file_.size();
        (image.layers[layer].format ? append_texture : append_mask)(file_, image, layer, *atlas);
        const std::size_t slot = std::ranges::find(slots_, image.layers[layer].name) - slots_.begin();
        std::uint8_t* record = &file_[records_at + slot * layer_bytes];
        store_u32(record, start);
        store_u32(record + 4, file_.size() - start);
        store_u16(record + 8, atlas->texels().width);
        store_u16(record + 10, atlas->texels().height);
    }
    if (!std::in_range<std::uint32_t>(file_.size())) { return refusal("the file would pass the format's 4 GiB"); }
    return {};
}

Result<ByteBuffer> write_anim(std::span<const NewAnimFrame> frames, Size box, int scale) {
    if (scale != 2 && scale != 4) { return refusal(fmt::format("the scale is {}; it must be 4 or 2", scale)); }
    NewAnimImage image{box, {{"diffuse", DxtFormat::dxt5}}};
    for (const NewAnimFrame& frame : frames) {
        const Size size{frame.diffuse.width() * growth_at(scale), frame.diffuse.height() * growth_at(scale)};
        image.frames.push_back({TexelRect::at(frame.offset, size), {frame.diffuse}});
    }
    // A frame that lacks one of these keeps blocks of zeros, which are black.
    const auto add_if_used = [&](const char* name, Image NewAnimFrame::* layer, Pixel (*stored)(Pixel)) {
        if (std::ranges::all_of(frames, &Image::empty, layer)) { return; }
        image.layers.push_back({name, DxtFormat::dxt1});
        for (std::size_t i = 0; i < frames.size(); ++i) {
            image.frames[i].layers.push_back(converted(frames[i].*layer, stored));
        }
    };
    add_if_used("teamcolor", &NewAnimFrame::teamcolor, [](Pixel p) { return opaque(red_of(p) * 0x010101U); });
    add_if_used("emissive", &NewAnimFrame::emissive, opaque);

    CRL_TRY(AnimWriter writer, AnimWriter::create(scale, {}));
    CRL_TRY(writer.add(image));
    return std::move(writer).finish();
}

} // namespace craterline

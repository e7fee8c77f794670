#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "tools/exchange/art_index.hpp"

// No string here needs escaping: layer names are plain, and file names are made from them.
namespace craterline {
namespace {

using Texts = std::vector<std::string>;

std::string on_lines(const Texts& items, std::string_view brackets, const std::string& indent) {
    if (items.empty()) { return std::string(brackets); }
    return fmt::format("{0}\n{1}  {2}\n{1}{3}", brackets[0], indent, join_text(items, ",\n  " + indent), brackets[1]);
}

std::string text_of(ArtFormat format, const ArtLayer& layer) {
    const bool has_choice = is_anim(format) || format == ArtFormat::grp || layer.coding != Coding::plain;
    return fmt::format(R"({{"name": "{}"{}{}}})", layer.name,
                       has_choice ? fmt::format(R"(, "compression": "{}")", name_of(layer.coding)) : "",
                       layer.levels > 1 ? fmt::format(R"(, "mip_levels": {})", layer.levels) : "");
}

std::string text_of(ArtFormat format, const ArtIndex::Frame& frame, std::span<const ArtLayer> layers) {
    Texts fields;
    if (has_box(format)) { fields.push_back(fmt::format(R"("offset": [{}, {}])", frame.offset.x, frame.offset.y)); }
    if (frame.size) { fields.push_back(fmt::format(R"("size": [{}, {}])", frame.size->width, frame.size->height)); }
    Texts files;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (!frame.files[i].empty()) { files.push_back(fmt::format(R"("{}": "{}")", layers[i].name, frame.files[i])); }
    }
    fields.push_back(fmt::format(R"("files": {{{}}})", join_text(files, ", ")));
    return fmt::format("{{{}}}", join_text(fields, ", "));
}

void add_fields(Texts& fields, ArtFormat format, const ArtIndex::Entry& entry, const std::string& indent) {
    if (entry.same_as) { return fields.push_back(fmt::format(R"("same_as": {})", *entry.same_as)); }
    if (has_box(format)) { fields.push_back(fmt::format(R"("box": [{}, {}])", entry.box.width, entry.box.height)); }
    Texts layers;
    for (const ArtLayer& layer : entry.layers) { layers.push_back(text_of(format, layer)); }
    fields.push_back(R"("layers": )" + on_lines(layers, "[]", indent));
    Texts frames;
    for (const ArtIndex::Frame& frame : entry.frames) { frames.push_back(text_of(format, frame, entry.layers)); }
    fields.push_back(R"("frames": )" + on_lines(frames, "[]", indent));
}

std::string text_of(const ColorTable& palette) {
    constexpr std::size_t in_a_row = 8;
    Texts colors;
    Texts rows;
    for (const Pixel color : palette) {
        colors.push_back(fmt::format("\"#{:06x}\"", color & 0xFFFFFF));
        if (colors.size() == in_a_row) {
            rows.push_back(fmt::format("{}", join_text(std::exchange(colors, {}), ", ")));
        }
    }
    return on_lines(rows, "[]", "  ");
}

} // namespace

bool is_plain_layer_name(std::string_view name) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-. ";
    return !name.empty() && name.find_first_not_of(plain) == std::string_view::npos;
}

std::string write_art_index(const ArtIndex& index) {
    Texts fields{fmt::format(R"("{}": {})", art_index_version_key, art_index_version),
                 fmt::format(R"("format": "{}")", name_of(index.format)), fmt::format(R"("scale": {})", index.scale)};
    if (index.format == ArtFormat::sd_anim) {
        Texts images;
        for (const ArtIndex::Entry& entry : index.entries) {
            Texts of_image;
            add_fields(of_image, index.format, entry, "      ");
            images.push_back(entry.same_as ? "{" + of_image[0] + "}" : on_lines(of_image, "{}", "    "));
        }
        fields.push_back(R"("images": )" + on_lines(images, "[]", "  "));
    } else {
        add_fields(fields, index.format, index.entries[0], "  ");
    }
    if (is_paletted(index.format)) { fields.push_back(R"("palette": )" + text_of(index.palette)); }
    return on_lines(fields, "{}", "") + "\n";
}

} // namespace craterline

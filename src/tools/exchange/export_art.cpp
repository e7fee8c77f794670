#include <fmt/core.h>

#include "formats/generals/big.hpp"
#include "formats/image/png.hpp"
#include "formats/starcraft/mpq.hpp"
#include "tools/exchange/art_index.hpp"
#include "tools/exchange/export.hpp"
#include "tools/exchange/output_paths.hpp"

namespace craterline {
namespace {

// Frames may share their texels, so a small file can pass this.
constexpr std::size_t most_exported_texels = std::size_t{1} << 32;

struct Picture {
    std::size_t entry, frame, layer;
};

// Padded, so that files sort in their order.
std::string numbered(std::size_t number, std::size_t count) {
    return fmt::format("{:0{}}", number, std::max<std::size_t>(std::to_string(count - 1).size(), 3));
}

std::string name_for(const ArtFile& art, Picture picture) {
    const ArtEntry& entry = art.entries()[picture.entry];
    const std::string image =
        art.format() == ArtFormat::sd_anim ? numbered(picture.entry, art.entries().size()) + "/" : "";
    const std::string layer = is_anim(art.format()) ? entry.layers[picture.layer].name + "/" : "";
    return image + layer + numbered(picture.frame, entry.frames.size()) + ".png";
}

ArtIndex::Entry index_of(const ArtFile& art, const ArtEntry& entry) {
    if (entry.same_as) { return {.same_as = entry.same_as}; }
    ArtIndex::Entry listed{entry.box, entry.layers};
    const int grow = art.box_scale() / art.scale();
    for (const ArtFrame& frame : entry.frames) {
        const Size pictured = entry.layers.empty() || frame.size.area() == 0
                                  ? Size()
                                  : Size{frame.size.width * grow, frame.size.height * grow};
        const bool needs_size = has_box(art.format()) && frame.in_box.size() != pictured;
        listed.frames.push_back({frame.in_box.corner(), needs_size ? std::optional(frame.in_box.size()) : std::nullopt,
                                 std::vector<std::string>(entry.layers.size())});
    }
    return listed;
}

Result<std::vector<Picture>> pictures_of(const ArtFile& art, std::string_view name) {
    std::vector<Picture> pictures;
    std::size_t texels = 0;
    for (std::size_t number = 0; number < art.entries().size(); ++number) {
        const ArtEntry& entry = art.entries()[number];
        for (std::size_t layer = 0; layer < entry.layers.size() && !entry.same_as; ++layer) {
            const std::string& called = entry.layers[layer].name;
            if (!is_plain_layer_name(called) || entry.find_layer(called) != layer) {
                return fail(error_in(
                    name, fmt::format("the layer \"{}\" needs a name of its own, of letters, digits and _", called)));
            }
            for (std::size_t frame = 0; frame < entry.frames.size(); ++frame) {
                texels += entry.frames[frame].size.area();
                if (entry.frames[frame].size.area() != 0) { pictures.push_back({number, frame, layer}); }
            }
        }
    }
    if (texels > most_exported_texels) {
        return fail(error_in(name, fmt::format("its frames pass the limit of {} texels", most_exported_texels)));
    }
    return pictures;
}

ByteBuffer png_of(const ArtFile& art, Picture picture) {
    if (is_paletted(art.format())) { return encode_indexed_png(art.indices(picture.frame), art.palette()); }
    const Image image = art.decode(picture.entry, picture.frame, picture.layer);
    return encode_png(image.view(), PngChannels::rgba);
}

} // namespace

Result<void> export_art(const ArtFile& art, std::string_view name, const std::filesystem::path& folder) {
    CRL_TRY(const std::vector<Picture> pictures, pictures_of(art, name));
    std::vector<std::string> names;
    names.reserve(pictures.size() + 1);
    for (const Picture picture : pictures) { names.push_back(name_for(art, picture)); }
    names.emplace_back(art_index_name);
    const std::vector<std::string> paths = safe_paths_for(names); // a layer may be called `..`

    ArtIndex index{art.format(), art.scale(), art.palette()};
    for (const ArtEntry& entry : art.entries()) { index.entries.push_back(index_of(art, entry)); }
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const Picture picture = pictures[i];
        index.entries[picture.entry].frames[picture.frame].files[picture.layer] = paths[i];
    }
    const std::string json = write_art_index(index);
    return write_new_files(folder, paths, [&](std::size_t i) {
        return i < pictures.size() ? File::holding(paths[i], png_of(art, pictures[i])) : File{paths[i], bytes_of(json)};
    });
}

Result<void> export_file(const File& file, const FileTree& data, const std::filesystem::path& folder,
                         const Warn& warn) {
    if (generals::is_big(file.bytes) || has_mpq_header(file.bytes)) { return export_archive(file, folder, warn); }
    if (!ArtFile::recognises(file)) {
        return fail(error_at_byte(
            file.name, 0,
            file.bytes.empty() ? "the file is empty" : "not an art file, a .big archive or a StarCraft map"));
    }
    CRL_TRY(const ArtFile art, ArtFile::open(file, data));
    if (art.format() == ArtFormat::grp && art.palette_source().empty()) {
        warn(error_in(file.name,
                      "a GRP has no colours of its own, so it is exported in greys; "
                      "give --data with a TileSet folder that has a .wpe"));
    }
    return export_art(art, file.name, folder);
}

} // namespace craterline

#include "art/art_file.hpp"

#include <fmt/core.h>

#include "art/companions.hpp"
#include "base/platform/os.hpp"
#include "base/text.hpp"
#include "formats/image/tga.hpp"
#include "formats/starcraft/art/anim.hpp"
#include "formats/starcraft/art/anim_layout.hpp"
#include "formats/starcraft/art/classic_tiles.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"

namespace craterline {
namespace {

enum class Container : std::uint8_t { anim, dds_grp, classic_tiles, grp, dds, tga };

std::optional<Container> container_of(const File& file) {
    if (as_text(file.bytes).starts_with(anim_layout::magic)) { return Container::anim; }
    if (as_text(file.bytes).starts_with("DDS ")) { return Container::dds; }
    constexpr std::array<std::pair<std::string_view, Container>, 9> endings{{{".anim", Container::anim},
                                                                             {".dds.grp", Container::dds_grp},
                                                                             {".dds.vr4", Container::dds_grp},
                                                                             {".vx4", Container::classic_tiles},
                                                                             {".vx4ex", Container::classic_tiles},
                                                                             {".vr4", Container::classic_tiles},
                                                                             {".grp", Container::grp},
                                                                             {".dds", Container::dds},
                                                                             {".tga", Container::tga}}};
    const std::string name = folded(file.name);
    for (const auto& [ending, container] : endings) {
        if (name.ends_with(ending)) { return container; }
    }
    return std::nullopt;
}

// What was parsed, with the files that it points into.
template <class Parsed>
std::shared_ptr<const Parsed> kept(Parsed parsed, std::vector<File> files) {
    const auto both = std::make_shared<std::pair<Parsed, std::vector<File>>>(std::move(parsed), std::move(files));
    return {both, &both->first};
}

ArtFrame frame_at(TexelPoint offset, Size size) { return {size, TexelRect::at(offset, size)}; }

ArtEntry one_layer(Coding coding, std::vector<ArtFrame> frames = {}, Size box = {}) {
    return {box, std::move(frames), {{"diffuse", coding}}};
}

ArtEntry entry_of(const Anim& anim) {
    // The reader gives SD boxes in HD texels too, and the file in its own.
    const int shrink = anim.scale == 1 ? hd_texels_per_pixel : 1;
    ArtEntry entry{.box = {anim.box.width / shrink, anim.box.height / shrink}};
    for (const AnimFrame& frame : anim.frames) {
        const TexelRect hd = frame.in_box;
        entry.frames.push_back(
            {frame.atlas.size(), {hd.left / shrink, hd.top / shrink, hd.right / shrink, hd.bottom / shrink}});
    }
    for (const AnimLayer& layer : anim.layers) {
        const Coding coding = layer.texture.blocks.empty() ? Coding::mask : coding_of(layer.texture.format);
        entry.layers.push_back({layer.name, coding, layer.texture.size});
    }
    return entry;
}

Image decode_anim(const Anim& anim, std::size_t frame, std::size_t layer) {
    return anim.layers[layer].decode(anim.frames[frame].atlas);
}

} // namespace

std::optional<std::size_t> ArtEntry::find_layer(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &ArtLayer::name);
    return found == layers.end() ? std::nullopt : std::optional<std::size_t>(found - layers.begin());
}

bool ArtFile::recognises(const File& file) { return container_of(file).has_value(); }

Result<ArtFile> ArtFile::open(const File& file, const FileTree& data) {
    const std::optional<Container> container = container_of(file);
    if (container == Container::anim) { return is_sd_anim(file) ? open_sd_anim(file) : open_anim(file); }
    if (container == Container::dds_grp) { return open_dds_grp(file); }
    if (container == Container::classic_tiles) { return open_classic_tiles(file, data); }
    if (container == Container::grp) {
        CRL_TRY(const GrpPalette palette, palette_for_grp(file, data));
        return of_grp(file, palette.colors, palette.source);
    }
    if (container == Container::dds) { return open_dds(file); }
    if (container == Container::tga) { return open_tga(file); }
    return fail(error_in(file.name, "not art: an .anim, .dds.grp, .dds.vr4, .vx4, .vx4ex, .grp, .dds or .tga file"));
}

Image ArtFile::decode(std::size_t entry, std::size_t frame, std::size_t layer) const {
    return indices_ ? colored(indices_(frame), palette_) : decode_(entry, frame, layer);
}

Result<ArtFile> ArtFile::open_anim(const File& file) {
    CRL_TRY(Anim parsed, parse_anim(file));
    ArtFile art(ArtFormat::anim, parsed.scale);
    art.entries_ = {entry_of(parsed)};
    art.decode_ = [anim = kept(std::move(parsed), {file})](std::size_t, std::size_t frame, std::size_t layer) {
        return decode_anim(*anim, frame, layer);
    };
    return art;
}

Result<ArtFile> ArtFile::open_sd_anim(const File& file) {
    CRL_TRY(const SdAnim all, parse_sd_anim(file));
    ArtFile art(ArtFormat::sd_anim, 1);
    std::vector<Anim> images;
    std::size_t frames = 0;
    for (std::size_t i = 0; i < all.entries.size(); ++i) {
        CRL_TRY(Anim image, all.image(i));
        if (frames += image.frames.size(); frames > most_art_frames) {
            return fail(error_in(file.name, fmt::format("its images pass the limit of {} frames", most_art_frames)));
        }
        art.entries_.emplace_back(entry_of(image)).same_as = all.entries[i].reference;
        images.push_back(std::move(image));
    }
    art.decode_ = [held = kept(std::move(images), {file})](std::size_t entry, std::size_t frame, std::size_t layer) {
        return decode_anim((*held)[entry], frame, layer);
    };
    return art;
}

Result<ArtFile> ArtFile::open_dds_grp(const File& file) {
    CRL_TRY(DdsGrp parsed, parse_dds_grp(file));
    const auto sheet = kept(std::move(parsed), {file});
    const bool paletted = !sheet->palette.empty();
    ArtFile art(paletted ? ArtFormat::paletted_dds_grp : ArtFormat::dds_grp, sheet->scale);
    ArtEntry& entry = art.entries_.emplace_back(one_layer(paletted ? Coding::plain : Coding::dxt1));
    for (const DdsGrp::Frame& frame : sheet->frames) {
        entry.frames.push_back(frame_at({}, frame.size));
        entry.layers[0].coding = std::max(entry.layers[0].coding, coding_of(frame.texture.format));
    }
    if (!paletted) {
        art.decode_ = [sheet, file](std::size_t, std::size_t frame, std::size_t) {
            Image image = sheet->decode(frame);
            os::release_pages(file); // an HD tileset is 70 MB, which must not stay in memory beside the art budget
            return image;
        };
        return art;
    }
    art.palette_ = load_color_table(sheet->palette);
    art.palette_source_ = file.name;
    art.indices_ = [sheet](std::size_t frame) { return sheet->indices(frame); };
    return art;
}

Result<ArtFile> ArtFile::open_classic_tiles(const File& file, const FileTree& data) {
    const bool is_cells = folded(file.name).ends_with(".vr4");
    CRL_TRY(const File table, is_cells ? read_companion(file, {".vx4ex", ".vx4"}, data) : file);
    CRL_TRY(const File cells, is_cells ? file : read_companion(file, {".vr4"}, data));
    CRL_TRY(const File colors, read_companion(file, {".wpe"}, data));
    return of_classic_tiles(table, cells, colors);
}

Result<ArtFile> ArtFile::of_classic_tiles(const File& table, const File& cells, const File& colors) {
    CRL_TRY(const ColorTable palette, parse_wpe(colors));
    const bool extended = folded(table.name).ends_with(".vx4ex");
    CRL_TRY(const auto tiles, parse_classic_tiles(extended ? TileTable::vx4ex : TileTable::vx4, table, cells));

    ArtFile art(extended ? ArtFormat::vx4ex : ArtFormat::vx4, 1);
    art.entries_ = {one_layer(Coding::plain, std::vector(tiles.frame_count(), frame_at({}, {tile_side, tile_side})))};
    art.palette_ = palette;
    art.palette_source_ = colors.name;
    art.tile_sources_ = {table.name, cells.name};
    art.indices_ = [held = kept(tiles, {table, cells})](std::size_t frame) { return held->decode(frame); };
    return art;
}

Result<ArtFile> ArtFile::of_grp(const File& file, const ColorTable& colors, const std::string& palette_source) {
    CRL_TRY(Grp parsed, parse_grp(file));

    ArtFile art(ArtFormat::grp, 1);
    art.entries_ = {one_layer(parsed.run_length_coded ? Coding::run_length : Coding::plain, {}, parsed.box)};
    for (const GrpFrame& frame : parsed.frames) {
        art.entries_[0].frames.push_back(frame_at(frame.offset, frame.size));
    }
    art.palette_ = with_first_transparent(colors);
    art.palette_source_ = palette_source;
    art.indices_ = [grp = kept(std::move(parsed), {file})](std::size_t frame) { return grp->decode(frame); };
    return art;
}

Result<ArtFile> ArtFile::open_dds(const File& file) {
    CRL_TRY(const Dds texture, parse_dds(file));
    ArtFile art(ArtFormat::dds, 1);
    art.entries_ = {one_layer(coding_of(texture.format), {frame_at({}, texture.size)})};
    art.entries_[0].layers[0].levels = texture.levels;
    art.decode_ = [held = kept(texture, {file})](std::size_t, std::size_t, std::size_t) { return decode_dds(*held); };
    return art;
}

// Only decoding a TGA shows whether it is sound, so its one frame is kept.
Result<ArtFile> ArtFile::open_tga(const File& file) {
    CRL_TRY(Image image, decode_tga(file));
    ArtFile art(ArtFormat::tga, 1);
    art.entries_ = {one_layer(Coding::plain, {frame_at({}, image.size())})};
    art.decode_ = [held = kept(std::move(image), {})](std::size_t, std::size_t, std::size_t) { return *held; };
    return art;
}

} // namespace craterline

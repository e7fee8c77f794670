#pragma once

#include <functional>
#include <optional>

#include "files/file_tree.hpp"
#include "formats/image/dxt.hpp"
#include "formats/starcraft/art/color_table.hpp"

namespace craterline {

enum class ArtFormat : std::uint8_t { anim, sd_anim, dds_grp, paletted_dds_grp, vx4, vx4ex, grp, dds, tga };

// By ArtFormat, and by Coding. Exported files hold these names, so they never change.
constexpr std::array<std::string_view, 9> art_format_names{
    "anim", "sd.anim", "dds.grp", "paletted.dds.grp", "vx4", "vx4ex", "grp", "dds", "tga"};
constexpr std::array<std::string_view, 6> coding_names{"DXT1", "DXT3", "DXT5", "mask", "run-length", "plain"};

// How texels are stored. The first three are DxtFormat's.
enum class Coding : std::uint8_t { dxt1, dxt3, dxt5, mask, run_length, plain };

constexpr std::string_view name_of(ArtFormat format) { return art_format_names[static_cast<std::size_t>(format)]; }
constexpr std::string_view name_of(Coding coding) { return coding_names[static_cast<std::size_t>(coding)]; }
constexpr Coding coding_of(DxtFormat format) { return static_cast<Coding>(format); }

constexpr bool is_anim(ArtFormat format) { return format == ArtFormat::anim || format == ArtFormat::sd_anim; }
constexpr bool is_classic_tileset(ArtFormat format) { return format == ArtFormat::vx4 || format == ArtFormat::vx4ex; }
constexpr bool is_texture(ArtFormat format) { return format == ArtFormat::dds || format == ArtFormat::tga; }
// The frames of the other formats all lie at 0, 0.
constexpr bool has_box(ArtFormat format) { return is_anim(format) || format == ArtFormat::grp; }
constexpr bool is_paletted(ArtFormat format) {
    return format == ArtFormat::paletted_dds_grp || format == ArtFormat::grp || is_classic_tileset(format);
}

constexpr std::size_t most_art_frames = 1'000'000; // in one file

struct ArtFrame {
    Size size;        // of its picture; may be empty
    TexelRect in_box; // at the file's `box_scale`; may reach outside the box
};

struct ArtLayer {
    std::string name;              // `diffuse` in a format that has no names
    Coding coding = Coding::plain; // where each frame has its own, the one that keeps the most
    Size texture{};                // of an .anim's atlas
    int levels = 1;                // of a DDS file; only the largest is read
};

// The frames of one thing. Only an SD .anim has more than one.
struct ArtEntry {
    Size box; // at the file's `box_scale`, centred on the thing's position; 0x0 where the file gives none
    std::vector<ArtFrame> frames;
    std::vector<ArtLayer> layers;
    std::optional<std::size_t> same_as{}; // the entry whose frames these are

    std::optional<std::size_t> find_layer(std::string_view name) const;
};

// An art file of any format, as frames of named layers. Nothing is decoded until it is asked for, by any thread.
// Copies share the file.
class ArtFile {
public:
    // By its signature, or by its name where the format has none.
    static bool recognises(const File& file);
    // A classic tileset's other files and a GRP's palette are looked for beside it, then in `data`.
    static Result<ArtFile> open(const File& file, const FileTree& data);
    // For a caller that has chosen those itself.
    static Result<ArtFile> of_classic_tiles(const File& table, const File& cells, const File& colors);
    static Result<ArtFile> of_grp(const File& file, const ColorTable& colors, const std::string& palette_source);

    ArtFormat format() const { return format_; }
    // Texels per map pixel; 1 for a texture.
    int scale() const { return scale_; }
    // The same for boxes and offsets. It differs only in an HD2 .anim, which gives them in HD texels.
    int box_scale() const { return format_ == ArtFormat::anim ? hd_texels_per_pixel : scale_; }
    const std::vector<ArtEntry>& entries() const { return entries_; }

    // Straight pixels, as they are stored: `teamcolor` is a mask in red.
    Image decode(std::size_t entry, std::size_t frame, std::size_t layer) const;

    // For paletted formats only.
    PaletteIndices indices(std::size_t frame) const { return indices_(frame); }
    const ColorTable& palette() const { return palette_; }
    // The file that it came from; empty for a GRP that has been given the stand-in.
    const std::string& palette_source() const { return palette_source_; }
    // Of a classic tileset: the files of its table and of its cells.
    const std::array<std::string, 2>& tile_sources() const { return tile_sources_; }

private:
    ArtFile(ArtFormat format, int scale) : format_(format), scale_(scale) {}

    static Result<ArtFile> open_anim(const File& file);
    static Result<ArtFile> open_sd_anim(const File& file);
    static Result<ArtFile> open_dds_grp(const File& file);
    static Result<ArtFile> open_classic_tiles(const File& file, const FileTree& data);
    static Result<ArtFile> open_dds(const File& file);
    static Result<ArtFile> open_tga(const File& file);

    ArtFormat format_;
    int scale_;
    std::vector<ArtEntry> entries_;
    // One of the two is set, and keeps the file alive.
    std::function<Image(std::size_t entry, std::size_t frame, std::size_t layer)> decode_;
    std::function<PaletteIndices(std::size_t frame)> indices_;
    ColorTable palette_{};
    std::string palette_source_;
    std::array<std::string, 2> tile_sources_;
};

} // namespace craterline

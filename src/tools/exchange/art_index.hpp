#pragma once

#include "art/art_file.hpp"

// `art.json`, which says how a folder of PNGs makes an art file. docs/art/art-files.md gives its keys.
namespace craterline {

constexpr std::string_view art_index_name = "art.json";
constexpr std::string_view art_index_version_key = "craterline_art";
constexpr int art_index_version = 1;

struct ArtIndex {
    struct Frame {
        TexelPoint offset;
        std::optional<Size> size;       // in the box, where its pictures cannot say
        std::vector<std::string> files; // by layer, relative to the index; empty for none
    };
    struct Entry {
        Size box;
        std::vector<ArtLayer> layers;
        std::vector<Frame> frames;
        std::optional<std::size_t> same_as{};
    };

    ArtFormat format = ArtFormat::anim;
    int scale = 1;
    ColorTable palette{}; // of a paletted format
    std::vector<Entry> entries;
};

// A frame to a line, to be edited by hand.
std::string write_art_index(const ArtIndex& index);
// Refuses what its format cannot hold, as far as that shows without the pictures.
Result<ArtIndex> parse_art_index(const File& file, const Warn& warn);

// As JSON needs of a key, and a folder's name of any system.
bool is_plain_layer_name(std::string_view name);

} // namespace craterline

#pragma once

#include "files/file_tree.hpp"
#include "formats/starcraft/art/color_table.hpp"

// The other files that a piece of classic art needs.
namespace craterline {

// The file with the same stem and that extension, which is in lower case, in any letter case.
std::optional<std::filesystem::path> find_beside(const std::filesystem::path& file, std::string_view extension);

// The file with the same stem and the first of those extensions, in any letter case: beside it, or else in the
// data's TileSet folder.
Result<File> read_companion(const File& file, std::initializer_list<std::string_view> extensions, const FileTree& data);

struct GrpPalette {
    ColorTable colors;
    std::string source; // empty for the stand-in
};

// The .wpe of its own name; or else a tileset's, from the data or from the install that the file lies in; or else a
// stand-in of 256 different colours, in which 8 to 15, the player's, are magenta as they are in the game's.
Result<GrpPalette> palette_for_grp(const File& file, const FileTree& data);

} // namespace craterline

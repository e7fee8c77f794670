#include "art/companions.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

// The first by name, so that the choice does not depend on the file system.
template <class Matches>
std::optional<fs::path> child_of(const fs::path& folder, Matches matches) {
    std::optional<fs::path> first;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
        const fs::path child = folder / entry.path().filename();
        if (matches(folded(child.filename().string())) && (!first || child < *first)) { first = child; }
    }
    return first;
}

std::string stem_of(const File& file) { return fs::path(file.name).stem().string(); }

std::optional<Located> find_companion(const File& file, std::initializer_list<std::string_view> extensions,
                                      const FileTree& data) {
    for (const std::string_view extension : extensions) {
        if (const auto beside = find_beside(file.name, extension)) { return Located{*beside}; }
    }
    for (const std::string_view extension : extensions) {
        if (auto found = data.find(fmt::format("TileSet/{}{}", stem_of(file), extension))) { return found; }
    }
    return std::nullopt;
}

// A doodad lies in a folder named for its tileset, whose colours differ from the others'.
std::optional<Located> find_tileset_palette(const File& file, const FileTree& data) {
    std::error_code ignored;
    fs::path folder = fs::absolute(file.name, ignored).lexically_normal().parent_path();
    const std::string own = folded(folder.filename().string()) + ".wpe";
    if (auto found = data.find("TileSet/" + own)) { return found; }
    if (const std::vector<std::string> paths = data.list("TileSet", ".wpe"); !paths.empty()) {
        return data.find(paths.front());
    }
    constexpr int deepest = 4; // unit/thingy/tileset/jungle/
    for (int depth = 0; depth <= deepest; ++depth, folder = folder.parent_path()) {
        const auto tilesets = child_of(folder, [](const std::string& name) { return name == "tileset"; });
        if (!tilesets) { continue; }
        const auto is_own = [&](const std::string& name) { return name == own; };
        const auto is_palette = [](const std::string& name) { return name.ends_with(".wpe") && name[0] != '.'; };
        if (const auto found = child_of(*tilesets, is_own)) { return Located{*found}; }
        if (const auto found = child_of(*tilesets, is_palette)) { return Located{*found}; }
    }
    return std::nullopt;
}

// Shapes read well in grey, as the game's palettes are runs of shades. No two colours are equal.
ColorTable stand_in_palette() {
    ColorTable colors{};
    for (unsigned i = 0; i < colors.size(); ++i) {
        const unsigned grey = 64 + i * 3 / 4;
        colors[i] = rgba(grey, grey, grey - i % 4);
    }
    for (unsigned shade = 0; shade < 8; ++shade) { colors[8 + shade] = rgba(255 - 28 * shade, 0, 255 - 28 * shade); }
    return colors;
}

} // namespace

std::optional<fs::path> find_beside(const fs::path& file, std::string_view extension) {
    const std::string wanted = folded(file.stem().string()).append(extension);
    return child_of(file.parent_path(), [&](const std::string& name) { return name == wanted; });
}

Result<File> read_companion(const File& file, std::initializer_list<std::string_view> extensions,
                            const FileTree& data) {
    if (const std::optional<Located> found = find_companion(file, extensions, data)) { return found->read(); }
    return fail(error_in(file.name, fmt::format("it needs {}{}, beside it or in the TileSet folder of --data",
                                                stem_of(file), join_text(extensions, " or "))));
}

Result<GrpPalette> palette_for_grp(const File& file, const FileTree& data) {
    std::optional<Located> found = find_companion(file, {".wpe"}, data);
    if (!found) { found = find_tileset_palette(file, data); }
    if (!found) { return GrpPalette{stand_in_palette(), ""}; }
    CRL_TRY(const File stored, found->read());
    CRL_TRY(const ColorTable colors, parse_wpe(stored));
    return GrpPalette{colors, stored.name};
}

} // namespace craterline

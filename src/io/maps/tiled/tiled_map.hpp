#pragma once

#include "files/file_tree.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// A map of the Tiled editor, with one of its pixels to a map pixel.
struct TiledMap {
    std::string name; // its file's, without the extension
    Terrain terrain;
    // The middles of the objects whose class is `start`, `crystals` and `vent`, in the order of the file.
    std::vector<MapPoint> starts, crystals, vents;
    Size size, tile_size; // in its own tiles, and of one
    std::vector<std::string> layers, tilesets;
    std::vector<Error> warnings;
};

bool is_tiled_map(const File& file);
// Its tilesets, templates and images are looked for from `folder`, which is by default the file's, and then in the
// data.
Result<TiledMap> load_tiled_map(const File& file, const FileTree& data,
                                const std::optional<std::filesystem::path>& folder = {});

} // namespace craterline

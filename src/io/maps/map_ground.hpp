#pragma once

#include "files/file_tree.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// What a map file gives a simulation that brings its own units.
struct MapGround {
    Terrain terrain;
    std::vector<TilePoint> creep; // the tiles that start as creep
    std::vector<Error> warnings{};
};

// Of any kind of map. Files that it names are looked for from `folder`, and then in the data.
Result<MapGround> load_map_ground(const File& file, const std::filesystem::path& folder, const FileTree& data);

} // namespace craterline

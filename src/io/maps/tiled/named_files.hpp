#pragma once

#include "files/file_tree.hpp"

namespace craterline::tiled {

// Finds the files that a map names, as the system that it was saved on would have.
class NamedFiles {
public:
    NamedFiles(const File& map, std::filesystem::path folder, FileTree data);

    // `path` leads from the map's folder.
    std::optional<Located> find(const std::string& path) const;
    Result<File> read(const std::string& path) const;

private:
    std::filesystem::path folder_;
    FileTree data_;
    std::filesystem::path folder_in_data_; // of a map in an archive
};

} // namespace craterline::tiled

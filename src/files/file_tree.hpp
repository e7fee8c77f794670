#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Folders laid over one another; the last one added wins. As in the games whose files it holds, a path ignores
// ASCII letter case and takes `\` for `/`. It cannot lead out of the folders through `..`.
class FileTree {
public:
    Result<void> add_folder(const std::filesystem::path& folder);

    std::optional<std::filesystem::path> find(std::string_view path) const;
    bool contains(std::string_view path) const { return find(path).has_value(); }
    Result<File> read(std::string_view path) const;
    // Every layer's file of that path, the lowest first, for data that a later layer adds to instead of replacing.
    std::vector<std::filesystem::path> find_all(std::string_view path) const;
    // The same for the files with that extension directly in a folder, by name within each layer.
    std::vector<std::filesystem::path> find_all_in(std::string_view folder, std::string_view extension) const;

private:
    std::vector<std::filesystem::path> layers_;
};

} // namespace craterline

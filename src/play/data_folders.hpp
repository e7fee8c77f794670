#pragma once

#include "files/file_tree.hpp"

// Which folders an input's art and game files come from. `folders` are those of --data.
namespace craterline {

std::filesystem::path built_in_folder();
// The built-in data, under the folders.
Result<FileTree> data_under(std::vector<std::string> folders,
                            const std::filesystem::path& built_in = built_in_folder());

// The game or mod folder that `path` is or lies in. The path may be `archive.big!member`.
std::optional<std::filesystem::path> own_folder_of(const std::filesystem::path& path);
// The folders, and that one: over them if they hold a whole game, and otherwise under them.
Result<FileTree> game_files_for(const std::filesystem::path& path, std::vector<std::string> folders);

} // namespace craterline

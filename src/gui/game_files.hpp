#pragma once

#include "files/file_tree.hpp"

// Where a layout's images and strings come from.
namespace craterline {

// The game or mod folder that `path` is or lies in. The path may be `archive.big!member`.
std::optional<std::filesystem::path> own_folder_of(const std::filesystem::path& path);
// As an install is, and a mod is not.
bool is_whole_game(const FileTree& files);
// The --data folders, and that one: over them if they hold a whole game, and otherwise under them.
Result<FileTree> game_files_for(const std::filesystem::path& path, std::vector<std::string> folders);

} // namespace craterline

#pragma once

#include "base/platform/os.hpp"
#include "files/file_tree.hpp"

// `folders` are those of --data.
namespace craterline {

// Found from a program or library, so that an installation can be moved.
std::filesystem::path built_in_folder(const std::filesystem::path& binary = os::executable_path());
Result<FileTree> tree_of(const std::vector<std::string>& folders);
// The built-in data, under the folders.
Result<FileTree> data_under(std::vector<std::string> folders,
                            const std::filesystem::path& built_in = built_in_folder());

} // namespace craterline

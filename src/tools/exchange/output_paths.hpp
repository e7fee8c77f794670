#pragma once

#include <filesystem>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Paths, with `/` between their parts, that stay inside a folder and mean the same on Linux, Windows and macOS.
// They are as near to `names` as can be, and no two are the same file, whatever letter case means to the disk. Of equal
// names the last keeps its own, as it is the one that an archive gives.
std::vector<std::string> safe_paths_for(std::span<const std::string> names);

// Writes a file for each of such paths, on any thread: all of them or none, and the last after the others. Nothing is
// written if a link, or a file that holds something else, is in the way of one.
Result<void> write_new_files(const std::filesystem::path& folder, std::span<const std::string> paths,
                             const std::function<File(std::size_t)>& content_of);

} // namespace craterline

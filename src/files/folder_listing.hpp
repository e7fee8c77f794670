#pragma once

#include <filesystem>
#include <vector>

namespace craterline {

// The entries of a folder that have this name in lower case, sorted. The folder is read again only when it has changed,
// so that finding each of its files does not read it once for each.
std::vector<std::filesystem::path> entries_named(const std::filesystem::path& folder, const std::string& folded_name);

} // namespace craterline

#pragma once

#include "base/platform/os.hpp"

// Files that nobody would miss. They are not synced, and a failure to write one is no fault.
namespace craterline::os {

// By the XDG rule: `craterline` in the folder that the variable names, or else in that one of the user's home.
std::optional<std::filesystem::path> user_folder(const char* variable, const char* in_home);

// It appears whole, unless the power fails. Its folder is made if need be.
bool write_disposable(const std::filesystem::path& path, Bytes header, Bytes body);
// Lengthens a file that any number of processes share, and gives its new length.
std::optional<std::size_t> lengthen(const std::filesystem::path& path, std::size_t bytes);

} // namespace craterline::os

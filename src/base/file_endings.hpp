#pragma once

#include <filesystem>

#include "base/error.hpp"

namespace craterline {

// With its dot.
std::string lower_extension(const std::filesystem::path& path);

// Refuses a name whose ending promises another known format than `own`, such as ".png". `what` completes "this is".
// With an empty `own`, it is a folder that is to be written.
Result<void> check_ending(const std::filesystem::path& path, std::string_view own, std::string_view what);

} // namespace craterline

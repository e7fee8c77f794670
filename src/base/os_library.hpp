#pragma once

#include <filesystem>

namespace craterline::os {

// Of the shared library that this code is in, with links followed.
std::filesystem::path library_path();

} // namespace craterline::os

#pragma once

#include <filesystem>

#include "base/error.hpp"

namespace craterline::os {

// Of the shared library that this code is in, with links followed.
std::filesystem::path library_path();
// From a module on the program's library path, which then stays loaded.
Result<void*> load_function(const std::string& module, const char* name);

} // namespace craterline::os

#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "base/error.hpp"

// The calls that act on the whole process, and so are for a program to make and never a library.
namespace craterline::os {

// Runs another program in place of this one. Returns only if it cannot.
Error become(const std::filesystem::path& program, std::vector<std::string> arguments);

// Makes what has been cut off a file from `read_file` read as zeros, instead of ending the process.
void survive_shrinking_files();

// Drops what any thread writes to standard error meanwhile.
void without_messages(const std::function<void()>& work);

} // namespace craterline::os

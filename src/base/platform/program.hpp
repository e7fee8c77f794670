#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "base/error.hpp"

// The calls that act on the whole process, and so are for a program to make and never a library.
namespace craterline::os {

// Runs another program in place of this one. Returns only if it cannot.
Error exec(const std::filesystem::path& program, std::vector<std::string> arguments);

// From now on, a file that the program has read, or has written already, cannot be written. That suits a program with
// one job, and not one that saves what it loaded.
void guard_inputs();

// From now on Ctrl-C, TERM and HUP only set `is_asked_to_stop` while a file is being written, so that it can be
// finished or removed.
void stop_gently();
// Ends the process by that signal, if one has come.
void stop_if_asked();

// Drops what any thread writes to standard error meanwhile.
void without_messages(const std::function<void()>& work);

} // namespace craterline::os

#pragma once

#include <cerrno>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "base/platform/os.hpp"

namespace craterline::os {

inline Failure system_failure(std::string_view file, std::string_view attempt, int code = errno) {
    return fail(error_in(file, fmt::format("cannot {}: {}", attempt, std::generic_category().message(code))));
}

inline Result<void> write_all(int descriptor, Bytes bytes, std::string_view name) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) { return system_failure(name, "write"); }
        if (written > 0) { bytes = bytes.subspan(static_cast<std::size_t>(written)); }
    }
    return {};
}

// Of a path from `target_of`: whether it names what a process has open, as /dev/stdout does, and not a file.
inline bool is_descriptor(const std::filesystem::path& target) {
    return target.string().starts_with("/proc/") && target.parent_path().filename() == "fd";
}

// The parts of this folder that serve one another.
void note_input(int descriptor);
void note_output(const std::filesystem::path& path);
void delay_stopping(bool delays); // counts how many do
// Null when there is no room for another.
std::shared_ptr<const void> map_guarded(int descriptor, std::size_t bytes);

} // namespace craterline::os

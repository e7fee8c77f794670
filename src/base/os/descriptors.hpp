#pragma once

#include <cerrno>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "base/os.hpp"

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

} // namespace craterline::os

#pragma once

#include <chrono>
#include <optional>

#include <fmt/core.h>

#include "base/platform/os.hpp"

namespace craterline {

// One line on standard error, shown only on a terminal and wiped when the work ends.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (shown_ != Clock::time_point()) { std::fputs("\r\x1b[K", stderr); }
    }

    // `share` is none while the end is not known.
    void show(std::optional<double> share, std::string_view text) {
        const auto now = Clock::now();
        if (!on_terminal_ || now - shown_ < std::chrono::milliseconds(100)) { return; }
        shown_ = now;
        constexpr int width = 30;
        const auto done = static_cast<std::size_t>(share.value_or(0) * width);
        const std::string bar =
            share ? fmt::format("[{:<{}}] {:3.0f}% ", std::string(done, '#'), width, *share * 100) : "";
        fmt::print(stderr, "{}{}\x1b[K\r", bar, text);
    }

private:
    using Clock = std::chrono::steady_clock;
    bool on_terminal_ = os::is_terminal(stderr);
    Clock::time_point shown_;
};

} // namespace craterline

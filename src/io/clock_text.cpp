#include "io/clock_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/text/plain_text.hpp"

namespace craterline {

std::string clock_text(double tick, double tick_ms) {
    const auto seconds = static_cast<std::int64_t>(tick * tick_ms / 1000 + 1e-6);
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::optional<double> seconds_in(std::string_view clock) {
    const auto colons = std::ranges::count(clock, ':');
    if (colons < 1 || colons > 2 || clock.find_first_not_of("0123456789:.") != std::string_view::npos ||
        clock.find('.') < clock.rfind(':')) {
        return std::nullopt;
    }
    double seconds = 0;
    for (int place = 0; place <= colons; ++place) {
        const std::string_view part = clock.substr(0, clock.find(':'));
        double value = 0;
        const auto [end, fault] = read_decimal(part, value);
        const bool is_sixtieths = value < 60 && part.substr(0, part.find('.')).size() == 2;
        if (fault != std::errc() || end != part.data() + part.size() || (place > 0 && !is_sixtieths)) {
            return std::nullopt;
        }
        seconds = 60 * seconds + value;
        clock.remove_prefix(std::min(part.size() + 1, clock.size()));
    }
    return seconds;
}

int tick_at_seconds(double seconds, double tick_ms) {
    constexpr double rounding = 1e-6; // of a tick length such as 1000 / 24
    return static_cast<int>(std::min<double>(std::ceil(seconds * 1000 / tick_ms - rounding), limits::last_tick));
}

} // namespace craterline

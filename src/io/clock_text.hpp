#pragma once

#include <optional>
#include <string>

namespace craterline {

// Minutes and seconds.
std::string clock_text(double tick, double tick_ms);
// From such as 24:50, 24:50.5 or 1:02:03.
std::optional<double> seconds_in(std::string_view clock);
// The first whose clock shows that time.
int tick_at_seconds(double seconds, double tick_ms);

} // namespace craterline

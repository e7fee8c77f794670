#pragma once

#include "io/feed/feed_values.hpp"
#include "scene/frame.hpp"

namespace craterline {

// Adds the types that the line names for the first time to `setting.types`.
TickReport read_feed_tick(const JsonValue& line, const Setting& setting);

} // namespace craterline

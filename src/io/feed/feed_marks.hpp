#pragma once

#include "io/feed/feed_values.hpp"
#include "scene/things.hpp"

// What a feed draws on the map: the items of `scars` and `shapes`.
namespace craterline {

Scar read_feed_scar(const JsonValue& object);
Shape read_feed_shape(const JsonValue& object);

} // namespace craterline

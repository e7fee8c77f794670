#pragma once

#include "io/feed/feed_json.hpp"
#include "scene/things.hpp"

// What a feed draws on the map: the items of `scars` and `shapes`.
namespace craterline {

Scar read_feed_scar(const FeedValue& object);
Shape read_feed_shape(const FeedValue& object);

} // namespace craterline

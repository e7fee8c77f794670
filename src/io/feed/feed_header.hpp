#pragma once

#include "io/feed/feed_values.hpp"
#include "scene/terrain.hpp"

namespace craterline {

constexpr int feed_version = 1;

struct FeedHeader {
    std::string map_path;           // as written, or empty when the map is inline
    std::optional<Terrain> terrain; // the inline map
    double tick_ms = 42;
    std::vector<Player> players;
};

FeedHeader read_feed_header(const JsonValue& line);

} // namespace craterline

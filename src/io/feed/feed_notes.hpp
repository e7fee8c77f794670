#pragma once

#include "formats/text/json_reader.hpp"
#include "scene/frame.hpp"

// What a feed says for an observer. Each of these adds to its list.
namespace craterline {

// The notes have no unit yet.
void read_feed_label(const JsonValue& text, std::vector<UnitNote>& notes);
void read_feed_info(const JsonValue& object, std::vector<UnitNote>& notes);
void read_feed_stats(const JsonValue& list, const Setting& setting, std::vector<Stat>& stats);

} // namespace craterline

#pragma once

#include "gui/widgets/list_box.hpp"
#include "io/input.hpp"
#include "io/review/chronicle.hpp"

// What the observer's lists say.
namespace craterline::observer {

using Rows = std::vector<gui::ListRow>;

// A stat's name and value, for people.
std::string stat_title(std::string_view name);
std::string stat_text(double value);

// Of orders, nothing is counted.
Rows player_rows(const Setting& setting, std::span<const Stat> stats, std::optional<PlayerId> viewer, bool counts);
Rows message_rows(const Setting& setting, std::span<const ChatMessage> messages, double time);
Rows unit_rows(const Setting& setting, const Snapshot& seen, const SeenUnit& unit);

// All that are not dwarfed by the largest.
std::vector<Fight> notable_fights(const Chronicle& chronicle);
Rows fight_rows(const Setting& setting, std::span<const Fight> fights);

} // namespace craterline::observer

#pragma once

#include "formats/starcraft/replay_commands.hpp"

namespace craterline::replays {

// For each command, whether it counts towards EAPM. This is the convention of screp, in version 1.0.6 of its rule.
std::vector<bool> effective_commands(std::span<const ReplayCommand> commands);

// The order of an aimed command, in either width.
int order_of_aimed(const ReplayCommand& command);
// A byte of its payload; -1 where that is cut off.
int byte_of(const ReplayCommand& command, std::size_t at);

} // namespace craterline::replays

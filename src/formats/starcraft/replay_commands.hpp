#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

struct ReplayCommand {
    int frame = 0;
    std::uint8_t player_id = 0; // a ReplayPlayer's `id`, not its slot
    std::uint8_t opcode = 0;
    Bytes payload; // of an unknown opcode, the rest of its frame's bytes
};

// Splits a replay's unpacked command stream. The payloads point into `stream`.
Result<std::vector<ReplayCommand>> parse_replay_commands(const File& stream);

} // namespace craterline

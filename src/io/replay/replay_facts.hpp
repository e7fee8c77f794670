#pragma once

#include "formats/starcraft/replay.hpp"

// What `craterline info` prints about a replay.
namespace craterline {

struct PlayerFacts {
    std::string name;
    int slot = 0;
    std::string_view race; // zerg, terran, protoss or unknown
    int team = 0;
    bool computer = false;
    int commands = 0;
    int apm = 0, eapm = 0; // over the time up to the last of them
};

struct ReplayFacts {
    int frames = 0; // corrected where the header lies
    int commands = 0;
    int last_command_frame = -1; // -1 without commands
    std::vector<PlayerFacts> players;
};

ReplayFacts facts_of(const Replay& replay);

} // namespace craterline

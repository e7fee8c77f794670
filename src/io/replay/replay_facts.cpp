#include "io/replay/replay_facts.hpp"

#include <algorithm>

namespace craterline {
namespace {

std::string_view race_name(int race) {
    switch (race) {
        case 0: return "zerg";
        case 1: return "terran";
        case 2: return "protoss";
        default: return "unknown";
    }
}

} // namespace

ReplayFacts facts_of(const Replay& replay) {
    ReplayFacts facts{.frames = replay.frames,
                      .commands = static_cast<int>(replay.commands.size()),
                      .last_command_frame = replay.last_command_frame()};
    for (const ReplayPlayer& player : replay.players) {
        const auto commands = std::ranges::count(replay.commands, player.id, &ReplayCommand::player_id);
        facts.players.push_back({.name = player.name,
                                 .slot = player.slot,
                                 .race = race_name(player.race),
                                 .team = player.team,
                                 .computer = player.computer,
                                 .commands = static_cast<int>(commands)});
    }
    return facts;
}

} // namespace craterline

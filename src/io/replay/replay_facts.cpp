#include "io/replay/replay_facts.hpp"

#include <algorithm>

#include "io/replay/effective_commands.hpp"
#include "io/replay/order_tables.hpp"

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
    const std::vector<bool> is_effective = replays::effective_commands(replay.commands);
    for (const ReplayPlayer& player : replay.players) {
        int commands = 0;
        int effective = 0;
        int last_frame = 0;
        for (std::size_t i = 0; i < replay.commands.size(); ++i) {
            if (replay.commands[i].player_id != player.id) { continue; }
            ++commands;
            effective += is_effective[i] ? 1 : 0;
            last_frame = replay.commands[i].frame;
        }
        const auto a_minute = [&](int count) {
            return last_frame == 0 ? 0
                                   : round_to_int(std::min(count * 60'000.0 / (last_frame * replays::frame_ms), 1e9));
        };
        facts.players.push_back({.name = player.name,
                                 .slot = player.slot,
                                 .race = race_name(player.race),
                                 .team = player.team,
                                 .computer = player.computer,
                                 .commands = commands,
                                 .apm = a_minute(commands),
                                 .eapm = a_minute(effective)});
    }
    return facts;
}

} // namespace craterline

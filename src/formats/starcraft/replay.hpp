#pragma once

#include <string>
#include <vector>

#include "base/coordinates.hpp"
#include "formats/starcraft/code_page.hpp"
#include "formats/starcraft/player_colors.hpp"
#include "formats/starcraft/replay_commands.hpp"

namespace craterline {

enum class ReplayVersion : std::uint8_t { classic, v1_18, v1_21 };

struct ReplayPlayer {
    int slot = 0; // the owner number on the map
    int id = 0;   // what its commands carry; 255 for a computer, which records none
    bool computer = false;
    int race = 0; // 0 Zerg, 1 Terran, 2 Protoss
    int team = 0;
    std::string name;
};

// A StarCraft replay: the map, the players and their commands, and no unit positions. Text is UTF-8 without colour
// codes.
struct Replay {
    ReplayVersion version = ReplayVersion::classic;
    int frames = 0; // the header's count, or the last command's frame where that count cannot be true
    std::uint32_t header_frames = 0;
    std::uint32_t seed = 0; // also the Unix time of the start
    int speed = 0;          // at 6 a frame is 42 ms
    int game_type = 0;      // 2 melee, 3 free for all, 4 one on one, 10 map settings, 15 top vs bottom
    std::string title, host;
    CodePage code_page; // that its text was read in, as its chat must be
    // The header's copy of what `map` says. It can be wrong.
    std::string header_map_name;
    Size header_map_size;
    int header_tileset = 0;

    std::vector<ReplayPlayer> players; // the named humans and computers, by slot
    ColorChoices colors;
    std::vector<ReplayCommand> commands;
    File command_stream;                     // owns the commands' payloads
    File map;                                // a bare CHK
    std::vector<std::string> extra_sections; // their tags

    // -1 when there are no commands.
    int last_command_frame() const { return commands.empty() ? -1 : commands.back().frame; }
};

bool has_replay_signature(Bytes bytes);

Result<Replay> parse_replay(const File& file, const CodePage& page = {});

} // namespace craterline

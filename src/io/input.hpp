#pragma once

#include "io/input_file.hpp"
#include "io/playback.hpp"

namespace craterline {

// A replay is opened as its bare map, or as its orders.
enum class InputKind : std::uint8_t { map, replay, orders, feed, recording };

struct ChatMessage {
    Tick tick = 0;
    int player = 0; // may be an observer's, who is none of the game's
    std::string speaker, text;
    bool leaves = false;
};

// Something to draw from above. A map is a game of one tick.
struct Input {
    std::string name;
    InputKind kind = InputKind::feed;
    std::unique_ptr<Playback> playback;
    std::vector<ChatMessage> messages = {}; // of orders, by tick

    bool is_game() const { return kind >= InputKind::orders; }
};

// A map, a replay, a feed or a recording, told apart by content.
Result<Input> open_input(InputFile source, const FileTree& data, const Warn& warn,
                         InputKind replay_as = InputKind::replay);
Result<Input> open_input(const std::filesystem::path& path, const FileTree& data, const Warn& warn);

} // namespace craterline

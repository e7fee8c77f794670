#pragma once

#include "io/input_file.hpp"
#include "io/playback.hpp"

namespace craterline {

enum class InputKind : std::uint8_t { map, replay, feed, recording };

// Something to draw from above. A map is a game of one tick.
struct Input {
    std::string name;
    InputKind kind = InputKind::feed;
    std::unique_ptr<Playback> playback;

    bool is_game() const { return kind == InputKind::feed || kind == InputKind::recording; }
};

// A map, a replay, a feed or a recording, told apart by content.
Result<Input> open_input(InputFile source, const FileTree& data, const Warn& warn);
Result<Input> open_input(const std::filesystem::path& path, const FileTree& data, const Warn& warn);

} // namespace craterline

#pragma once

#include "files/file_tree.hpp"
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

// The path itself, or else where the data has it.
std::filesystem::path locate_input(const std::filesystem::path& path, const FileTree& data);

// The same, from an archive too, also as `archive.big!member`. As in Generals, a layout is looked for in Window/.
Result<File> read_input(const std::filesystem::path& path, const FileTree& data);

// Whether the path is `-`, a pipe or a device, which can be read only once and only as a feed.
bool is_stream(const std::filesystem::path& path);

// A map, a replay, a feed or a recording, told apart by content.
Result<Input> open_input(const std::filesystem::path& path, const FileTree& data, const Warn& warn);

} // namespace craterline

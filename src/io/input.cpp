#include "io/input.hpp"

#include <fmt/core.h>

#include "io/feed/feed.hpp"
#include "io/maps/map_input.hpp"
#include "io/recording/recording_playback.hpp"
#include "io/replay/order_timeline.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

Result<Input> open_map(const InputFile& source, const FileTree& data, const Warn& warn, InputKind replay_as) {
    const File& file = source.file;
    CRL_TRY(StarcraftMap map, load_starcraft_map(file, data, source.code_page));
    CRL_TRY(Input bare, input_of(file.name, map, data));
    if (map.replay && replay_as == InputKind::orders) { return orders_on(std::move(bare), map); }
    if (map.replay) {
        warn(error_in(file.name, "a replay holds commands and no unit positions, so this is its map alone"));
    }
    return bare;
}

Result<Input> open_tiled_map(const InputFile& source, const FileTree& data, const Warn& warn) {
    const File& file = source.file;
    CRL_TRY(const TiledMap map, load_tiled_map(file, data, source.folder));
    std::ranges::for_each(map.warnings, warn);
    return input_of(file.name, map, data);
}

bool may_be_recording(const File& file) { return as_text(file.bytes).starts_with(recording::signature.substr(0, 5)); }

Result<Input> open_recording(const InputFile& source, const Warn& warn) {
    CRL_TRY(auto file, source.is_on_disk ? os::RandomAccessFile::open(source.file.name)
                                         : std::make_shared<os::RandomAccessFile>(source.file));
    CRL_TRY(auto playback, RecordingPlayback::open(file));
    const recording::BlockFile& blocks = playback->file();
    if (!blocks.has_end() && !blocks.damage()) {
        warn(error_at_byte(blocks.name(), blocks.sound_bytes(),
                           blocks.keyframes().empty() ? "the recording is cut off before its first tick"
                                                      : fmt::format("the recording is cut off; it plays up to tick {}",
                                                                    blocks.timeline().last())));
    }
    return Input{source.file.name, InputKind::recording, std::move(playback)};
}

// A brace near the start, in any encoding.
bool may_be_feed(const File& file) {
    const std::string_view text = as_text(file.bytes);
    const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0", 10));
    return (first < text.size() && text[first] == '{') || fs::path(file.name).extension() == ".jsonl";
}

} // namespace

Result<Input> open_input(InputFile source, const FileTree& data, const Warn& warn, InputKind replay_as) {
    if (source.live) { return open_feed(std::move(*source.live), source.folder, data, warn); }
    const File& file = source.file;
    if (may_be_recording(file)) { return open_recording(source, warn); }
    if (is_tiled_map(file)) { return open_tiled_map(source, data, warn); }
    if (recognise_starcraft_file(file)) { return open_map(source, data, warn, replay_as); }
    if (!may_be_feed(file)) {
        return fail(error_at_byte(
            file.name, 0, file.bytes.empty() ? "the file is empty" : "not a map, a replay, a feed or a recording"));
    }
    CRL_TRY(os::InputStream stream, source.is_on_disk ? os::InputStream::open(file.name) : os::InputStream(file));
    return open_feed(std::move(stream), source.folder, data, warn);
}

Result<Input> open_input(const fs::path& path, const FileTree& data, const Warn& warn) {
    CRL_TRY(InputFile source, InputFile::open(path, data));
    return open_input(std::move(source), data, warn);
}

} // namespace craterline

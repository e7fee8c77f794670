#include "io/input.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/feed.hpp"
#include "io/map_input.hpp"
#include "io/recording_playback.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

Result<Input> open_map(const File& file, const FileTree& data, const Warn& warn) {
    Result<StarcraftMap> map = load_starcraft_map(file, data);
    if (!map) { return fail(map.error()); }
    if (map->replay) {
        warn(error_in(file.name, "a replay holds commands and no unit positions, so this is its map alone"));
    }
    return input_of(file.name, *map, data);
}

Result<Input> open_tiled_map(const File& file, const FileTree& data, const Warn& warn) {
    const Result<TiledMap> map = load_tiled_map(file, data);
    if (!map) { return fail(map.error()); }
    std::ranges::for_each(map->warnings, warn);
    return input_of(file.name, *map, data);
}

bool may_be_recording(const File& file) { return as_text(file.bytes).starts_with(recording::signature.substr(0, 5)); }

Result<Input> open_recording(const fs::path& path, const Warn& warn) {
    auto file = os::RandomAccessFile::open(path);
    auto playback = file ? RecordingPlayback::open(*file) : fail(file.error());
    if (!playback) { return fail(playback.error()); }
    const recording::BlockFile& blocks = (*playback)->file();
    if (!blocks.has_end() && !blocks.damage()) {
        warn(error_at_byte(blocks.name(), blocks.sound_bytes(),
                           blocks.keyframes().empty() ? "the recording is cut off before its first tick"
                                                      : fmt::format("the recording is cut off; it plays up to tick {}",
                                                                    blocks.timeline().last())));
    }
    return Input{path.string(), InputKind::recording, std::move(*playback)};
}

// A brace near the start lets a feed in another encoding reach the feed's reader, and get its message.
bool may_be_feed(const File& file) {
    const std::string_view text = as_text(file.bytes);
    const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0", 10));
    return (first < text.size() && text[first] == '{') || fs::path(file.name).extension() == ".jsonl";
}

} // namespace

fs::path locate_input(const fs::path& path, const FileTree& data) {
    std::error_code ignored;
    const std::optional<Located> found = fs::exists(path, ignored) ? std::nullopt : data.find(path.string());
    return found && !found->member ? found->on_disk : path;
}

Result<File> read_input(const fs::path& path, const FileTree& data) {
    std::error_code ignored;
    if (fs::exists(path, ignored)) { return os::read_file(path); }
    if (const std::size_t mark = folded(path.string()).find(".big!"); mark != std::string::npos) {
        FileTree archive;
        if (const Result<void> added = archive.add_folder(path.string().substr(0, mark + 4)); !added) {
            return fail(added.error());
        }
        const std::optional<Located> member = archive.find(path.string().substr(mark + 5));
        return member ? member->read() : fail(error_in(path.string(), "the archive has no such member"));
    }
    for (const std::string folder : {"", "Window/", "Window/Menus/"}) {
        if (const std::optional<Located> found = data.find(folder + path.string())) { return found->read(); }
    }
    return os::read_file(path);
}

bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return path == "-" || fs::is_other(path, ignored);
}

Result<Input> open_input(const fs::path& path, const FileTree& data, const Warn& warn) {
    const fs::path found = locate_input(path, data);
    if (!is_stream(found)) {
        const Result<File> file = read_input(found, data);
        if (!file) { return fail(file.error()); }
        std::error_code ignored;
        const bool is_packed = !fs::exists(found, ignored);
        const Error packed = error_in(file->name, "a feed or a recording cannot play from an archive; export it first");
        if (may_be_recording(*file)) { return is_packed ? fail(packed) : open_recording(found, warn); }
        if (is_tiled_map(*file)) { return open_tiled_map(*file, data, warn); }
        if (recognise_starcraft_file(*file)) { return open_map(*file, data, warn); }
        if (!may_be_feed(*file)) {
            return fail(error_at_byte(
                file->name, 0,
                file->bytes.empty() ? "the file is empty" : "not a map, a replay, a feed or a recording"));
        }
        if (is_packed) { return fail(packed); }
    }
    Result<os::InputStream> stream = os::InputStream::open(found);
    if (!stream) { return fail(stream.error()); }
    return open_feed(std::move(*stream), is_stream(found) ? fs::path() : found.parent_path(), data, warn);
}

} // namespace craterline

#include "fuzz/targets/target.hpp"

#include "base/platform/os.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "view/action_finder.hpp"
#include "view/renderer.hpp"

namespace craterline::fuzz {
namespace fs = std::filesystem;
using test::must;

std::vector<Target> all_targets() {
    std::vector<Target> targets;
    for (const auto group : {art_targets, map_targets, gui_targets, game_targets}) {
        std::ranges::copy(group(), std::back_inserter(targets));
    }
    return targets;
}

void require_clear(const Error& error) {
    if (error.file.empty() || error.cause.empty()) { throw std::logic_error("an unclear error: " + error.message()); }
}

ByteBuffer buffer_of(std::string_view text) { return {text.begin(), text.end()}; }

Seeds fixtures(std::initializer_list<std::string> paths) {
    Seeds seeds;
    for (const std::string& path : paths) {
        seeds.push_back(buffer_of(as_text(must(os::read_file(test::source_folder() / path)).bytes)));
    }
    return seeds;
}

const FileTree& built_in() {
    static const FileTree data = test::built_in_data();
    return data;
}

fs::path on_disk(const std::string& path, Bytes bytes) {
    static const test::ScratchFolder folder;
    return folder.write(path, bytes);
}

FileTree modded(const std::string& path, Bytes bytes) {
    static const test::ScratchFolder folder;
    static fs::path last;
    if (!last.empty()) { fs::remove(last); }
    last = folder.write(path, bytes);
    FileTree data = built_in();
    must(data.add_folder(folder.path()));
    return data;
}

void draw(const Frame& frame) {
    static Renderer renderer(built_in(), {.threads = 1, .art_budget = 32 * limits::mebibyte}, require_clear);
    Image picture({48, 32});
    for (const std::optional<PlayerId> viewer : {std::optional<PlayerId>(), std::optional<PlayerId>(0)}) {
        if (viewer && frame.setting.players.empty()) { continue; }
        const Snapshot seen = seen_by(frame, viewer, frame.tick + 0.5);
        must(renderer.draw(seen, camera_on_action(seen, Zoom::at_level(4), picture.size()), picture.view()));
    }
}

} // namespace craterline::fuzz

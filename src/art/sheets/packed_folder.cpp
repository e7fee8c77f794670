#include "art/sheets/packed_folder.hpp"

#include <set>

#include "art/exchange/new_files.hpp"
#include "base/os.hpp"
#include "base/text.hpp"

namespace craterline::sheets {
namespace fs = std::filesystem;
namespace {

using Paths = std::set<std::string>;

constexpr std::string_view list_name = "packed.txt";
constexpr std::string_view list_title =
    "# The next `craterline pack` into this folder replaces or removes these files.";

Failure in_the_way(const fs::path& path) {
    return fail(error_in(path.string(), "pack did not make this, so nothing was written; move it, or pack elsewhere"));
}

Result<Paths> read_list(const fs::path& path) {
    Paths paths;
    if (std::error_code ignored; !fs::exists(path, ignored)) { return paths; }
    const Result<File> file = os::read_file(path);
    if (!file) { return fail(file.error()); }
    std::string_view text = as_text(file->bytes);
    if (!take_word(text, "\r\n").ends_with(list_title)) { return in_the_way(path); }
    for (std::string line; !(line = take_word(text, "\r\n")).empty();) {
        if (safe_paths_for({&line, 1})[0] == line) { paths.insert(line); }
    }
    return paths;
}

Result<void> write_list(const fs::path& path, const Paths& paths) {
    std::string text = std::string(list_title) + '\n';
    for (const std::string& line : paths) { text += line + '\n'; }
    return os::write_file(path, bytes_of(text));
}

} // namespace

Result<void> write_packed_folder(const fs::path& folder, const PackedFiles& files) {
    Result<Paths> listed = read_list(folder / list_name);
    if (!listed) { return fail(listed.error()); }
    std::error_code error;
    Paths current;
    for (const auto& [path, bytes] : files) {
        if (!listed->contains(path) && fs::exists(fs::symlink_status(folder / path, error))) {
            // On a disk that ignores letter case, it may be one of ours under another spelling.
            const fs::path taken = folder / path;
            const auto is_it = [&](const std::string& own) { return fs::equivalent(folder / own, taken, error); };
            if (std::ranges::none_of(*listed, is_it)) { return in_the_way(taken); }
        }
        current.insert(path);
    }

    // Listed first, so that what an interrupted run leaves is still known to be ours.
    listed->insert(current.begin(), current.end());
    if (Result<void> written = write_list(folder / list_name, *listed); !written) { return written; }
    for (const std::string& path : *listed) {
        if (current.contains(path)) { continue; }
        if (fs::remove(folder / path, error); error) {
            return fail(error_in((folder / path).string(), "cannot remove it: " + error.message()));
        }
    }
    for (const auto& [path, bytes] : files) {
        if (Result<void> written = os::write_file(folder / path, bytes); !written) { return written; }
    }
    return write_list(folder / list_name, current);
}

} // namespace craterline::sheets

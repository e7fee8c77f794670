#include "tools/exchange/sheets/packed_folder.hpp"

#include <set>

#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "formats/text/unicode_text.hpp"
#include "tools/exchange/output_paths.hpp"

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
    CRL_TRY(const File file, os::read_file(path));
    os::forget_input(path);
    const File list = as_utf8(file);
    std::string_view text = as_text(list.bytes);
    if (!take_word(text, "\r\n").ends_with(list_title)) { return in_the_way(path); }
    for (std::string line; !(line = take_word(text, "\r\n")).empty();) {
        if (safe_paths_for({&line, 1})[0] == line) { paths.insert(line); }
    }
    return paths;
}

std::string list_of(const Paths& paths) {
    std::string text = std::string(list_title) + '\n';
    for (const std::string& line : paths) { text += line + '\n'; }
    return text;
}

} // namespace

Result<void> write_packed_folder(const fs::path& folder, const PackedFiles& files) {
    CRL_TRY(Paths listed, read_list(folder / list_name));
    std::error_code error;
    Paths current;
    for (const auto& [path, bytes] : files) {
        if (!listed.contains(path) && fs::exists(fs::symlink_status(folder / path, error))) {
            // On a disk that ignores letter case, it may be one of ours under another spelling.
            const fs::path taken = folder / path;
            const auto is_it = [&](const std::string& own) { return fs::equivalent(folder / own, taken, error); };
            if (std::ranges::none_of(listed, is_it)) { return in_the_way(taken); }
        }
        current.insert(path);
    }

    // The list takes its name first and has the old files too, so that even after a power cut all are known as ours.
    listed.insert(current.begin(), current.end());
    os::NewFiles packed;
    Result<void> written = packed.add(folder / list_name, bytes_of(list_of(listed)));
    for (const auto& [path, bytes] : files) {
        if (written) { written = packed.add(folder / path, bytes); }
    }
    if (written) { written = packed.commit(); }
    if (!written || listed == current) { return written; }

    for (const std::string& path : listed) {
        // On a disk that ignores letter case, it may be a new one under its old spelling.
        if (current.contains(path) || !os::check_output(folder / path)) { continue; }
        if (fs::remove(folder / path, error); error) {
            return fail(error_in((folder / path).string(), "cannot remove it: " + error.message()));
        }
    }
    os::forget_input(folder / list_name);
    return os::write_file(folder / list_name, bytes_of(list_of(current)));
}

} // namespace craterline::sheets

#include "tools/browser/catalogue.hpp"

#include <ranges>
#include <set>

#include <fmt/core.h>

#include "base/platform/os.hpp"
#include "base/text.hpp"
#include "files/file_tree.hpp"
#include "formats/generals/big.hpp"
#include "formats/starcraft/mpq.hpp"

namespace craterline::browse {
namespace fs = std::filesystem;
namespace {

std::string replaced(std::string text, char from, char to) {
    std::ranges::replace(text, from, to);
    return text;
}

// Sorts a folder's folders before its files, and keeps all that lies in one together.
std::string sort_key(std::string_view path) {
    std::string key;
    for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos; path.remove_prefix(slash + 1)) {
        key += '\1' + folded(path.substr(0, slash)) + '\0';
    }
    return key + '\2' + folded(path);
}

bool is_big(const fs::path& file) { return kind_by_name(file.string()) == FileKind::archive; }

} // namespace

Stamp stamp_of(const fs::path& file) {
    std::error_code ignored; // an editor may have removed the file, to write it anew
    return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

Catalogue::Catalogue(const fs::path& root, const Catalogue* earlier, const std::stop_token& stop) {
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(root, ignored);
    folder_ = is_file ? root.parent_path() : root;
    add(is_file ? std::vector<Leaf>{{root.filename().string(), stamp_of(root).second}} : files_below(root, stop),
        nullptr, earlier);
    for (const Entry& entry : entries_) { folded_paths_.push_back(folded(entry.path)); }
}

std::vector<Catalogue::Leaf> Catalogue::files_below(const fs::path& folder, const std::stop_token& stop) {
    std::vector<Leaf> files;
    std::vector<std::string> waiting{""};
    while (!waiting.empty() && files.size() < most_entries && !stop.stop_requested()) {
        const std::string prefix = std::move(waiting.back());
        waiting.pop_back();
        std::error_code error;
        std::error_code ignored;
        for (fs::directory_iterator at(folder / prefix, error), end; at != end && !error; at.increment(error)) {
            const std::string name = at->path().filename().string();
            if (name.starts_with('.')) { continue; }
            if (at->is_regular_file(ignored)) {
                files.push_back({prefix + name, at->file_size(ignored)});
            } else if (at->is_directory(ignored) && !at->is_symlink(ignored)) { // a link could lead in a circle
                waiting.push_back(prefix + name + '/');
            }
        }
    }
    return files;
}

// A bad archive has none, and gives its error when it is chosen.
std::vector<Catalogue::Leaf> Catalogue::members_of(const fs::path& archive) {
    std::vector<Leaf> members;
    const Result<File> file = os::read_file(archive);
    if (file && is_big(archive)) {
        for (generals::BigEntry& entry : generals::parse_big(*file).value_or(std::vector<generals::BigEntry>())) {
            members.push_back({std::move(entry.path), entry.bytes.size()});
        }
    } else if (file && has_mpq_header(file->bytes)) {
        // A map stores only hashes of its members' names, unless it has this list.
        const File list = read_mpq_member(*file, "(listfile)").value_or(File());
        const std::string lines = "staredit\\scenario.chk\n" + std::string(as_text(list.bytes).substr(0, 1 << 16));
        std::set<std::string> known;
        for (std::string_view rest = lines, name; !(name = take_word(rest, "\r\n;")).empty();) {
            std::string path = replaced(std::string(name), '\\', '/');
            if (known.insert(folded(path)).second) { members.push_back({std::move(path)}); }
        }
    }
    return members;
}

void Catalogue::add(const std::vector<Leaf>& leaves, const Entry* archive, const Catalogue* earlier) {
    std::vector<std::pair<std::string, const Leaf*>> sorted;
    sorted.reserve(leaves.size());
    for (const Leaf& leaf : leaves) { sorted.emplace_back(sort_key(leaf.path) + '\0' + leaf.path, &leaf); }
    std::ranges::sort(sorted);
    // Of an archive's members with one path, the last counts.
    const auto repeated = std::ranges::unique(sorted.rbegin(), sorted.rend(), {}, &decltype(sorted)::value_type::first);
    sorted.erase(sorted.begin(), repeated.begin().base());

    const std::string prefix = archive ? archive->path + '/' : "";
    const std::size_t archive_part = archive ? archive->path.size() : 0;
    std::string last;
    for (const Leaf* leaf : std::views::values(sorted)) {
        if (entries_.size() >= most_entries) { return; }
        const std::string path = folded(leaf->path);
        const std::size_t shared = std::ranges::mismatch(path, last).in1 - path.begin();
        int depth = archive ? archive->depth + 1 : 0;
        // No system has paths this long, and an entry for each folder of a forged one would fill the memory.
        for (std::size_t slash = path.find('/'); slash < 1024; slash = path.find('/', slash + 1), ++depth) {
            if (slash < shared) { continue; }
            entries_.push_back({prefix + leaf->path.substr(0, slash), archive_part, depth, FileKind::folder});
        }
        const Entry file{prefix + leaf->path, archive_part, depth, kind_by_name(path), leaf->bytes};
        entries_.push_back(file);
        if (!archive && (file.kind == FileKind::archive || path.ends_with(".scx") || path.ends_with(".scm"))) {
            add_members(file, earlier);
        }
        last = path;
    }
}

void Catalogue::add_members(const Entry& archive, const Catalogue* earlier) {
    const Stamp stamp = stamp_of(on_disk(archive));
    std::shared_ptr<const Archive>& known = archives_[archive.path];
    if (earlier && earlier->archives_.contains(archive.path)) { known = earlier->archives_.at(archive.path); }
    if (!known || known->stamp != stamp) {
        known = std::make_shared<Archive>(Archive{stamp, members_of(on_disk(archive))});
    }
    add(known->members, &archive, nullptr);
}

std::vector<int> Catalogue::depths() const {
    std::vector<int> depths(entries_.size());
    std::ranges::transform(entries_, depths.begin(), &Entry::depth);
    return depths;
}

std::optional<std::size_t> Catalogue::find(std::string_view path) const {
    const auto found = std::ranges::find(entries_, path, &Entry::path);
    return found == entries_.end() ? std::nullopt : std::optional<std::size_t>(found - entries_.begin());
}

std::vector<std::size_t> Catalogue::search(std::string_view words) const {
    const std::string wanted = replaced(folded(words), '\\', '/');
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (entries_[i].kind == FileKind::folder || !holds_all(folded_paths_[i], wanted)) { continue; }
        // An archive that matches stands for its members, which all would too.
        const std::size_t archive_part = entries_[i].archive_part;
        if (archive_part == 0 || !holds_all(std::string_view(folded_paths_[i]).substr(0, archive_part), wanted)) {
            found.push_back(i);
        }
    }
    return found;
}

fs::path Catalogue::on_disk(const Entry& entry) const {
    return folder_ / (entry.archive_part == 0 ? entry.path : entry.path.substr(0, entry.archive_part));
}

Result<File> Catalogue::read(const Entry& entry) const {
    Result<File> file = Located{on_disk(entry)}.read();
    if (!file || entry.archive_part == 0) { return file; }
    const std::string path = entry.path.substr(entry.archive_part + 1);
    const std::string name = file->name + '!' + path;
    if (!is_big(on_disk(entry))) {
        const Result<File> member = read_mpq_member(*file, replaced(path, '/', '\\'));
        return member ? Result<File>(File{name, member->bytes, member->owner}) : member;
    }
    CRL_TRY(const auto members, generals::parse_big(*file));
    const auto found = std::ranges::find(members.rbegin(), members.rend(), path, &generals::BigEntry::path);
    if (found == members.rend()) { return fail(error_in(name, "the archive has no such member")); }
    return File{name, found->bytes, file->owner};
}

bool holds_all(std::string_view text, std::string_view words) {
    for (std::string_view word; !(word = take_word(words, " ")).empty();) {
        if (text.find(word) == std::string_view::npos) { return false; }
    }
    return true;
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string size_text(std::uintmax_t bytes) {
    if (bytes < 1024) { return fmt::format("{} B", bytes); }
    auto size = static_cast<double>(bytes) / 1024;
    std::string_view prefixes = "KMGT";
    for (; size >= 1024 && prefixes.size() > 1; size /= 1024) { prefixes.remove_prefix(1); }
    return fmt::format("{:.{}f} {}iB", size, size < 100 ? 1 : 0, prefixes.front());
}

} // namespace craterline::browse

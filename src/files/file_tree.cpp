#include "files/file_tree.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/platform/os.hpp"
#include "base/text.hpp"
#include "files/folder_listing.hpp"
#include "files/packed_files.hpp"
#include "formats/generals/big.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

std::string key_of(std::string_view path) {
    std::string key;
    for (std::string_view part; !(part = take_word(path, "/\\")).empty();) {
        if (part != ".") { key += (key.empty() ? "" : "/") + folded(part); }
    }
    return key;
}

// Their paths from the folder.
std::vector<std::string> files_below(const fs::path& folder, std::string_view extension) {
    std::vector<std::string> files;
    std::error_code error;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         entry != end && !error; entry.increment(error)) {
        const std::string name = folded(entry->path().filename().string());
        if (name.starts_with('.')) { // a repository's own files, and the forks that macOS leaves
            entry.disable_recursion_pending();
        } else if (name.ends_with(extension) && entry->is_regular_file(ignored)) {
            files.push_back(entry->path().lexically_relative(folder).generic_string());
        }
    }
    return files;
}

// Folders that differ only in case count as one, as they would on the system that the files came from.
void collect_matches(const fs::path& at, std::string_view rest, std::vector<fs::path>& matches) {
    rest.remove_prefix(std::min(rest.find_first_not_of("/\\"), rest.size()));
    if (rest.empty()) {
        matches.push_back(at);
        return;
    }
    const std::size_t end = std::min(rest.find_first_of("/\\"), rest.size());
    const std::string wanted = folded(rest.substr(0, end));
    if (wanted == ".") {
        collect_matches(at, rest.substr(end), matches);
        return;
    }
    for (const fs::path& child : entries_named(at, wanted)) { collect_matches(child, rest.substr(end), matches); }
}

// The game's installer leaves its files in archives that are not read here.
std::optional<std::string> advice_if_unextracted(const fs::path& folder) {
    const auto has = [&](std::string_view path) {
        std::vector<fs::path> matches;
        collect_matches(folder, path, matches);
        return !matches.empty();
    };
    const bool remastered = has(".build.info") || (has("Data/data") && has("Data/config"));
    const bool classic = has("StarDat.mpq") || has("BrooDat.mpq");
    if ((!remastered && !classic) || has("arr") || has("TileSet") || has("anim") || has("HD2") || has("SD")) {
        return std::nullopt;
    }
    return fmt::format(
        "this StarCraft install has not been extracted: its files are still inside {}. Extract {} into a new folder "
        "with {}, and give that folder",
        remastered ? "a CASC archive" : "MPQ archives",
        remastered ? "anim, arr, scripts, TileSet, unit and images.rel"
                   : "arr, scripts, TileSet and unit from StarDat.mpq, then BrooDat.mpq, then patch_rt.mpq",
        remastered ? "a CASC tool such as CascView" : "an MPQ tool such as smpq");
}

} // namespace

std::optional<MemberPath> MemberPath::in(const std::string& path) {
    for (std::size_t mark = 0; (mark = path.find('!', mark + 1)) != std::string::npos;) {
        if (is_archive(path.substr(0, mark))) { return MemberPath{path.substr(0, mark), path.substr(mark + 1)}; }
    }
    return std::nullopt;
}

bool is_archive(const fs::path& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) { return false; }
    const Result<File> file = os::read_file(path);
    return folded(path.extension().string()) == ".big" || (file && generals::is_big(file->bytes));
}

Result<File> Located::read() const {
    if (reads) { (*reads)[name()] = {on_disk, member}; }
    return member ? *member : os::read_file(on_disk).and_then(unpacked);
}

Result<void> FileTree::add_archive(const fs::path& path, Members& members) {
    CRL_TRY(const File archive, os::read_file(path));
    CRL_TRY(const auto entries, generals::parse_big(archive));
    for (const generals::BigEntry& entry : entries) {
        Member& member = members[key_of(entry.path)];
        member.path = entry.path;
        member.copies.push_back({path, File{archive.name + "!" + entry.path, entry.bytes, archive.owner}});
    }
    return {};
}

Result<void> FileTree::add_folder(const fs::path& folder) {
    std::error_code error;
    const bool is_alone = is_archive(folder);
    if (const fs::directory_iterator probe(folder, error); error && !is_alone) {
        return fail(error_in(folder.string(), "cannot open as a folder: " + error.message()));
    }
    if (const std::optional<std::string> advice = advice_if_unextracted(folder)) {
        return fail(error_in(folder.string(), *advice));
    }
    std::vector<std::string> archives = is_alone ? std::vector<std::string>{""} : files_below(folder, ".big");
    // The game compares paths with backslashes in them.
    std::ranges::sort(archives, std::greater(), [](std::string path) {
        std::ranges::replace(path, '/', '\\');
        return std::pair(folded(path), path);
    });
    const auto members = std::make_shared<Members>();
    for (const std::string& archive : archives) {
        Result<void> added = add_archive(is_alone ? folder : folder / archive, *members);
        if (!added && is_alone) { return added; }
        if (!added) { faults_.push_back(added.error()); }
    }
    mounts_.push_back({is_alone ? fs::path() : folder, members});
    return {};
}

void FileTree::add_as(std::string_view name, const fs::path& folder) {
    mounts_.push_back({{}, std::make_shared<Members>(), key_of(name) + "/", folder});
}

FileTree FileTree::inside(std::string_view folder) const {
    std::vector<fs::path> folders;
    for (const Mount& mount : mounts_) { collect_matches(mount.folder, folder, folders); }
    FileTree tree;
    tree.reads_ = reads_;
    for (const fs::path& found : folders) { tree.mounts_.push_back({found, std::make_shared<Members>()}); }
    return tree;
}

FileTree FileTree::indexed(std::initializer_list<std::string_view> folders) const {
    const auto index = std::make_shared<Members>();
    for (const Mount& mount : mounts_) {
        for (const std::string_view folder : folders) {
            const std::string prefix = key_of(folder) + "/";
            for (const auto& [key, member] : *mount.members) {
                if (key.starts_with(prefix)) { (*index)[key] = member; }
            }
            std::vector<fs::path> matches;
            collect_matches(mount.folder, folder, matches);
            for (const fs::path& match : matches) {
                std::vector<std::string> files = files_below(match, "");
                std::ranges::sort(files);
                for (const std::string& file : files) {
                    (*index)[prefix + key_of(file)] = {prefix + file, {{match / file}}};
                }
            }
        }
    }
    FileTree tree;
    tree.reads_ = reads_;
    tree.mounts_.push_back({{}, index});
    return tree;
}

FileTree FileTree::noting(std::shared_ptr<std::map<std::string, Located>> reads) const {
    FileTree tree = *this;
    tree.reads_ = std::move(reads);
    return tree;
}

FileTree FileTree::layer(std::size_t index) const {
    FileTree tree;
    tree.reads_ = reads_;
    tree.mounts_ = {mounts_[index]};
    return tree;
}

std::pair<std::size_t, std::string> FileTree::place_of(const Located& file) const {
    for (std::size_t layer = mounts_.size(); layer-- > 0;) {
        const Mount& mount = mounts_[layer];
        if (file.member) {
            std::string path = file.member->name.substr(file.on_disk.string().size() + 1);
            std::ranges::replace(path, '\\', '/');
            const auto member = mount.members->find(key_of(path));
            if (member == mount.members->end()) { continue; }
            if (std::ranges::count(member->second.copies, file.on_disk, &Located::on_disk) != 0) {
                return {layer, path};
            }
        } else if (const fs::path& folder = mount.alias.empty() ? mount.folder : mount.aliased; !folder.empty()) {
            const fs::path path = file.on_disk.lexically_relative(folder);
            if (!path.empty() && *path.begin() != "..") { return {layer, mount.alias + path.generic_string()}; }
        }
    }
    return {0, file.on_disk.filename().string()};
}

std::vector<Located> FileTree::find_all(std::string_view path) const {
    std::vector<Located> found;
    std::error_code ignored;
    const std::string packed = packed_path(path);
    for (const Mount& mount : mounts_) {
        const std::size_t earlier = found.size();
        if (const auto member = mount.members->find(key_of(path)); member != mount.members->end()) {
            std::ranges::copy(member->second.copies, std::back_inserter(found));
        }
        std::vector<fs::path> matches;
        collect_matches(mount.folder, path, matches);
        if (!mount.alias.empty() && folded(path).starts_with(mount.alias)) {
            collect_matches(mount.aliased, path.substr(mount.alias.size()), matches);
        }
        if (matches.empty() && !packed.empty()) { collect_matches(mount.folder, packed, matches); }
        for (const fs::path& match : matches) {
            if (fs::is_regular_file(match, ignored)) { found.push_back({match}); }
        }
        for (Located& each : std::span(found).subspan(earlier)) {
            each.layer = &mount - mounts_.data();
            each.reads = reads_;
        }
    }
    return found;
}

std::optional<Located> FileTree::find(std::string_view path) const {
    const std::vector<Located> found = find_all(path);
    return found.empty() ? std::nullopt : std::optional(found.back());
}

std::vector<std::string> FileTree::list(std::string_view folder, std::string_view extension) const {
    const std::string prefix = folder.empty() ? "" : key_of(folder) + "/";
    std::map<std::string, std::string> paths;
    for (const Mount& mount : mounts_) {
        for (auto member = mount.members->lower_bound(prefix);
             member != mount.members->end() && member->first.starts_with(prefix); ++member) {
            if (member->first.ends_with(extension)) { paths[member->first] = member->second.path; }
        }
        std::vector<fs::path> folders;
        collect_matches(mount.folder, folder, folders);
        for (const fs::path& match : folders) {
            for (const std::string& file : files_below(match, extension)) {
                paths[prefix + key_of(file)] = (match / file).lexically_relative(mount.folder).generic_string();
            }
        }
    }
    std::vector<std::string> sorted;
    sorted.reserve(paths.size());
    for (auto& [key, path] : paths) { sorted.push_back(std::move(path)); }
    return sorted;
}

Result<File> FileTree::read(std::string_view path) const {
    const auto found = find(path);
    if (!found) { return fail(error_in(path, "not found in the built-in data or any --data folder")); }
    return found->read();
}

std::vector<fs::path> FileTree::find_all_in(std::string_view folder, std::string_view extension) const {
    std::vector<fs::path> folders;
    for (const Mount& mount : mounts_) { collect_matches(mount.folder, folder, folders); }
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const fs::path& found : folders) {
        const auto earlier = std::ssize(files);
        for (const fs::directory_entry& entry : fs::directory_iterator(found, ignored)) {
            if (entry.is_regular_file(ignored) && folded(entry.path().extension().string()) == extension) {
                files.push_back(entry.path());
            }
        }
        std::sort(files.begin() + earlier, files.end());
    }
    return files;
}

} // namespace craterline

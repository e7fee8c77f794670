#include "files/file_tree.hpp"

#include <algorithm>
#include <set>

#include "base/os.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

std::string folded(std::string_view name) {
    std::string lower(name);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') { c = static_cast<char>(c - 'A' + 'a'); }
    }
    return lower;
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
    std::set<fs::path> children; // sorted, so that the choice does not depend on the file system
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(at, ignored)) {
        if (folded(entry.path().filename().string()) == wanted) { children.insert(entry.path()); }
    }
    for (const fs::path& child : children) { collect_matches(child, rest.substr(end), matches); }
}

} // namespace

Result<void> FileTree::add_folder(const fs::path& folder) {
    std::error_code error;
    if (const fs::directory_iterator probe(folder, error); error) {
        return fail(error_in(folder.string(), "cannot open as a folder: " + error.message()));
    }
    layers_.push_back(folder);
    return {};
}

std::vector<fs::path> FileTree::find_all(std::string_view path) const {
    std::vector<fs::path> matches;
    for (const fs::path& layer : layers_) { collect_matches(layer, path, matches); }
    std::error_code ignored;
    std::erase_if(matches, [&](const fs::path& match) { return !fs::is_regular_file(match, ignored); });
    return matches;
}

std::optional<fs::path> FileTree::find(std::string_view path) const {
    const std::vector<fs::path> matches = find_all(path);
    return matches.empty() ? std::nullopt : std::optional(matches.back());
}

Result<File> FileTree::read(std::string_view path) const {
    const auto found = find(path);
    if (!found) { return fail(error_in(path, "not found in the built-in data or any --data folder")); }
    return os::read_file(*found);
}

std::vector<fs::path> FileTree::find_all_in(std::string_view folder, std::string_view extension) const {
    std::vector<fs::path> folders;
    for (const fs::path& layer : layers_) { collect_matches(layer, folder, folders); }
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

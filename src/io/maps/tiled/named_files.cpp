#include "io/maps/tiled/named_files.hpp"

#include "base/text.hpp"

namespace craterline::tiled {
namespace fs = std::filesystem;
namespace {

// Windows and macOS ignore case, and macOS may store an accent apart from its letter. This knows those of Latin-1.
std::string comparable(std::string_view name) {
    // For U+00E0 to U+00FF: the letter, and the last hexadecimal digits of its combining mark after U+0300.
    constexpr std::string_view letters = "aaaaaa ceeeeiiii nooooo  uuuuy y";
    constexpr std::array<std::uint8_t, 32> marks{0, 1, 2, 3, 8, 0xA, 0, 0x27, 0, 1, 2, 8, 0, 1, 2, 8,
                                                 0, 3, 0, 1, 2, 3,   8, 0,    0, 0, 1, 2, 8, 1, 0, 8};
    std::string key;
    for (const char c : folded(name)) {
        const auto byte = static_cast<std::uint8_t>(c);
        const bool is_letter = key.ends_with('\xC3') && byte != 0x97 && byte != 0x9F; // not × or ß, which have no pair
        if (is_letter && letters[byte % 32] != ' ') {
            key.back() = letters[byte % 32];
            key += {'\xCC', static_cast<char>(0x80 + marks[byte % 32])};
        } else {
            key += is_letter ? static_cast<char>(byte | 0x20) : c;
        }
    }
    return key;
}

std::optional<fs::path> find_loosely(fs::path at, const fs::path& path) {
    std::error_code ignored;
    for (const fs::path& part : path) {
        fs::path found = fs::exists(at / part, ignored) ? at / part : fs::path();
        if (found.empty()) {
            const std::string wanted = comparable(part.string());
            std::error_code error;
            for (fs::directory_iterator entry(at.empty() ? "." : at, error), end; entry != end && !error;
                 entry.increment(error)) {
                // The least, so that the choice does not depend on the file system.
                const fs::path name = entry->path().filename();
                if (comparable(name.string()) == wanted && (found.empty() || at / name < found)) { found = at / name; }
            }
        }
        if (found.empty()) { return std::nullopt; }
        at = found;
    }
    return fs::is_regular_file(at, ignored) ? std::optional(at) : std::nullopt;
}

} // namespace

NamedFiles::NamedFiles(const File& map, fs::path folder, FileTree data)
    : folder_(std::move(folder)), data_(std::move(data)) {
    if (const auto packed = MemberPath::in(map.name); packed && data_.add_folder(packed->archive)) {
        std::string member = packed->member;
        std::ranges::replace(member, '\\', '/');
        folder_in_data_ = fs::path(member).parent_path();
    }
}

std::optional<Located> NamedFiles::find(const std::string& path) const {
    const fs::path plain = fs::path(path).lexically_normal();
    std::optional<fs::path> found = find_loosely(folder_, plain);
    // Tiled saves a whole path for a file on another drive, which means nothing on another machine.
    if (!found && (plain.has_root_directory() || path.find(':') == 1)) {
        found = find_loosely(folder_, plain.filename());
    }
    return found ? Located{*found} : data_.find((folder_in_data_ / plain).lexically_normal().string());
}

Result<File> NamedFiles::read(const std::string& path) const {
    if (const std::optional<Located> found = find(path)) { return found->read(); }
    return fail(error_in(fs::path(path).lexically_normal().string(),
                         "not found from the map's folder, nor in a --data folder"));
}

} // namespace craterline::tiled

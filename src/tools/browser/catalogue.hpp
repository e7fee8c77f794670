#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>

#include "base/error.hpp"
#include "tools/browser/file_kind.hpp"

namespace craterline::browse {

// Differs once a file has been written, replaced or removed.
using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
Stamp stamp_of(const std::filesystem::path& file);

// A folder, a file or a member of an archive.
struct Entry {
    std::string path;             // from the catalogue's folder, with `/` also between an archive and its member
    std::size_t archive_part = 0; // the length of the archive's own path, for what lies in one
    int depth = 0;
    FileKind kind = FileKind::other;
    std::optional<std::uintmax_t> bytes;

    std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
    friend bool operator==(const Entry&, const Entry&) = default;
};

// All that lies in a folder or an archive, as a tree in reading order: folders first, and by name in any case.
class Catalogue {
public:
    static constexpr std::size_t most_entries = 1'000'000;

    Catalogue() = default;
    // `root` may be one file. An archive that has not changed since `earlier` is not opened again.
    explicit Catalogue(const std::filesystem::path& root, const Catalogue* earlier = nullptr,
                       const std::stop_token& stop = {});

    const std::vector<Entry>& entries() const { return entries_; }
    std::vector<int> depths() const;
    std::optional<std::size_t> find(std::string_view path) const;
    // The files whose paths hold every word, in any letter case.
    std::vector<std::size_t> search(std::string_view words) const;

    // The file itself, or the archive that holds it.
    std::filesystem::path on_disk(const Entry& entry) const;
    // A member is named `archive!member`.
    Result<File> read(const Entry& entry) const;

private:
    struct Leaf {
        std::string path;
        std::optional<std::uintmax_t> bytes;
    };
    struct Archive {
        Stamp stamp;
        std::vector<Leaf> members;
    };
    static std::vector<Leaf> files_below(const std::filesystem::path& folder, const std::stop_token& stop);
    static std::vector<Leaf> members_of(const std::filesystem::path& archive);
    void add(const std::vector<Leaf>& leaves, const Entry* archive, const Catalogue* earlier);
    void add_members(const Entry& archive, const Catalogue* earlier);

    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::vector<std::string> folded_paths_;
    std::map<std::string, std::shared_ptr<const Archive>> archives_;
};

// Whether text that is already folded holds every word, which are too.
bool holds_all(std::string_view text, std::string_view words);
// As `1 frame` or `2 frames`.
std::string counted(std::size_t count, std::string_view thing);
// As `12.3 KiB`.
std::string size_text(std::uintmax_t bytes);

} // namespace craterline::browse

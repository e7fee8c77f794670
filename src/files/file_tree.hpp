#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// A file on disk, or a member of an archive there.
struct Located {
    std::filesystem::path on_disk;
    std::optional<File> member;                                 // named `archive.big!path`
    std::size_t layer = 0;                                      // in its tree, from the lowest
    std::shared_ptr<std::map<std::string, Located>> reads = {}; // of its tree, by name

    std::string name() const { return member ? member->name : on_disk.string(); }
    // Unpacked, if it is one of the `packed_files`.
    Result<File> read() const;
};

// `archive!member`, where the archive is a file of any name.
struct MemberPath {
    std::filesystem::path archive;
    std::string member;

    static std::optional<MemberPath> in(const std::string& path);
};

// By its content, or else by its name.
bool is_archive(const std::filesystem::path& path);

// Folders laid over one another; the last one added wins. As in the games whose files it holds, a path ignores
// ASCII letter case and takes `\` for `/`. It cannot lead out of the folders through `..`.
class FileTree {
public:
    // With the .big archives anywhere in it, which come after its loose files in the order of their paths. The path may
    // also be that of one archive.
    Result<void> add_folder(const std::filesystem::path& folder);
    // Lays a folder over the others as if it were the one of that name in them. Only `find` and `read` see it.
    void add_as(std::string_view name, const std::filesystem::path& folder);
    // Of the archives in those folders that cannot be read. As in Generals, they are passed over.
    const std::vector<Error>& faults() const { return faults_; }

    // The loose files below a folder, as a tree of their own.
    FileTree inside(std::string_view folder) const;
    // The files that are below those folders now, as a tree that finds any of thousands without asking the disk.
    FileTree indexed(std::initializer_list<std::string_view> folders) const;

    // A tree that adds to `reads` each file that is read from it, or from a tree made of it. For one thread.
    FileTree noting(std::shared_ptr<std::map<std::string, Located>> reads) const;
    FileTree layer(std::size_t index) const;
    // The layer and the path that such a file has in this tree.
    std::pair<std::size_t, std::string> place_of(const Located& file) const;

    bool empty() const { return mounts_.empty(); }
    std::size_t layers() const { return mounts_.size(); }
    std::optional<Located> find(std::string_view path) const;
    bool contains(std::string_view path) const { return find(path).has_value(); }
    Result<File> read(std::string_view path) const;
    // Every file of that path, the one that wins last.
    std::vector<Located> find_all(std::string_view path) const;
    // The loose files with that extension directly in a folder, layer by layer from the lowest, and by name in each.
    std::vector<std::filesystem::path> find_all_in(std::string_view folder, std::string_view extension) const;
    // The path of each file with that extension anywhere below a folder, once, sorted without regard to case.
    std::vector<std::string> list(std::string_view folder, std::string_view extension) const;

private:
    struct Member {
        std::string path;
        std::vector<Located> copies; // the one that wins last
    };
    using Members = std::map<std::string, Member>; // by path in lower case
    struct Mount {
        std::filesystem::path folder; // empty for an archive alone
        std::shared_ptr<const Members> members;
        std::string alias; // in lower case, with its slash
        std::filesystem::path aliased;
    };
    static Result<void> add_archive(const std::filesystem::path& path, Members& members);

    std::vector<Mount> mounts_;
    std::vector<Error> faults_;
    std::shared_ptr<std::map<std::string, Located>> reads_;
};

} // namespace craterline

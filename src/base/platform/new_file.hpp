#pragma once

#include <chrono>
#include <mutex>

#include "base/platform/os.hpp"

// The one way that files are written.
namespace craterline::os {

// A file that appears whole or not at all, even if the power fails. It has a temporary name until `commit`, and without
// that it is removed, with the folders that were made for it. A link is written through, and an older file's mode is
// kept. A device or a pipe is written in place.
class NewFile {
public:
    enum class Use : std::uint8_t {
        when_whole,
        as_it_grows, // it is revealed early and synced every few seconds, and a second writer is refused
    };

    static Result<NewFile> create(const std::filesystem::path& path, Use use = Use::when_whole);
    NewFile(NewFile&& other) noexcept;
    NewFile& operator=(NewFile&&) = delete;
    ~NewFile();

    Result<void> write(Bytes bytes);
    // For one that grows: makes all that was written durable, if it is some time since that was last done.
    Result<void> sync_if_due();
    // Gives it its name now.
    Result<void> reveal();
    Result<void> commit();

    // Where another program should write it.
    const std::filesystem::path& working_path() const { return temporary_.empty() ? target_ : temporary_; }
    bool is_at(const std::filesystem::path& path) const;
    // A forked process must leave it alone.
    bool is_inherited() const { return !owner_.is_this_process(); }

private:
    friend class NewFiles;
    using Clock = std::chrono::steady_clock;

    NewFile(std::string name, Use use) : name_(std::move(name)), use_(use) {}
    Result<void> make_folders();
    Result<void> open_temporary();
    Result<void> open_as_only_writer();
    Result<void> sync();
    Result<void> close();
    Result<void> take_name();
    std::vector<std::filesystem::path> changed_folders() const;

    std::string name_; // as the user gave it
    Use use_;
    Owner owner_;
    std::filesystem::path target_;                    // whole, and with links followed
    std::filesystem::path temporary_;                 // empty once it has its name, and if it is written in place
    std::vector<std::filesystem::path> made_folders_; // from the outermost
    int descriptor_ = -1;
    bool delays_stopping_ = false;
    std::optional<Clock::time_point> unsynced_since_;
};

Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

// Files that appear together or not at all.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles();

    // On any thread.
    Result<void> add(const std::filesystem::path& path, Bytes bytes);
    // In the order in which they were added.
    Result<void> commit();

private:
    std::mutex mutex_;
    std::vector<NewFile> files_;
};

// The file that writing to `path` would make or replace.
std::filesystem::path target_of(const std::filesystem::path& path);

// In a program that has called `guard_inputs`, every file that is read counts as an input. These add to that.
void note_input(const std::filesystem::path& path);
// For a file that is read only in order to be brought up to date.
void forget_input(const std::filesystem::path& path);
// What `NewFile` will check, for refusing before any work: that it is no input, and no earlier output.
Result<void> check_output(const std::filesystem::path& path);

} // namespace craterline::os

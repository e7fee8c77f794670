#include "base/platform/new_file.hpp"

#include <atomic>
#include <ranges>
#include <set>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/platform/descriptors.hpp"

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

constexpr auto longest_unsynced = std::chrono::seconds(2);

fs::path temporary_for(const fs::path& target, std::string_view mark) {
    constexpr std::size_t longest_name = 200; // a disk allows 255 bytes
    std::string name = target.filename().string();
    if (name.size() > longest_name) { name = fmt::format("{:x}", std::hash<std::string>()(name)); }
    return target.parent_path() / fmt::format(".{}{}.part", name, mark);
}

// Some file systems cannot, and nothing is to be done about those.
bool sync_failed(int descriptor) { return ::fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP; }

Result<void> sync_folder(const fs::path& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) { return {}; } // one that may be written but not read
    Result<void> synced = sync_failed(descriptor) ? system_failure(folder.string(), "write") : Result<void>();
    ::close(descriptor);
    return synced;
}

bool is_locked_by_another(int descriptor, int how) {
    return ::flock(descriptor, how | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

bool is_same_file(int descriptor, const fs::path& path) {
    struct stat opened{};
    struct stat named{};
    return ::fstat(descriptor, &opened) == 0 && ::stat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

} // namespace

fs::path target_of(const fs::path& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path target = fs::absolute(path, error);
    for (int links = 0; links < most_links; ++links) {
        if (const fs::path folder = fs::weakly_canonical(target.parent_path(), error); !error) {
            target = folder / target.filename();
        }
        if (is_descriptor(target) || !fs::is_symlink(target, error)) { break; }
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    return target;
}

NewFile::NewFile(NewFile&& other) noexcept
    : name_(std::move(other.name_)),
      use_(other.use_),
      owner_(other.owner_),
      target_(std::move(other.target_)),
      temporary_(std::exchange(other.temporary_, {})),
      made_folders_(std::exchange(other.made_folders_, {})),
      descriptor_(std::exchange(other.descriptor_, -1)),
      delays_stopping_(std::exchange(other.delays_stopping_, false)),
      unsynced_since_(other.unsynced_since_) {}

NewFile::~NewFile() {
    if (!is_inherited()) {
        if (!temporary_.empty()) { ::unlink(temporary_.c_str()); }
        for (const fs::path& folder : std::views::reverse(made_folders_)) { ::rmdir(folder.c_str()); }
        if (descriptor_ >= 0 && use_ == Use::as_it_grows) { std::ignore = close(); } // what it has is kept
    }
    if (descriptor_ >= 0) { ::close(descriptor_); }
    if (delays_stopping_) { delay_stopping(false); }
}

Result<NewFile> NewFile::create(const fs::path& path, Use use) {
    CRL_TRY(check_output(path));
    NewFile file(path.string(), use);
    file.target_ = target_of(path);
    struct stat older{};
    const bool exists = ::stat(file.target_.c_str(), &older) == 0;
    if (!exists && errno != ENOENT && errno != ENOTDIR) { return system_failure(file.name_, "write"); }
    if (!path.has_filename() || (exists && S_ISDIR(older.st_mode))) {
        return system_failure(file.name_, "write", EISDIR);
    }
    if (is_descriptor(file.target_) || (exists && !S_ISREG(older.st_mode))) {
        file.descriptor_ = ::open(file.target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
        if (file.descriptor_ < 0) { return system_failure(file.name_, "write"); }
        return file;
    }
    // Renaming would replace it all the same.
    if (exists && ::access(file.target_.c_str(), W_OK) != 0) { return system_failure(file.name_, "write"); }

    delay_stopping(file.delays_stopping_ = true);
    Result<void> opened = file.make_folders();
    if (opened) { opened = use == Use::as_it_grows ? file.open_as_only_writer() : file.open_temporary(); }
    if (!opened) { return fail(opened.error()); }
    if (exists) {
        std::ignore = ::fchown(file.descriptor_, older.st_uid, older.st_gid); // where that is allowed
        ::fchmod(file.descriptor_, older.st_mode & 0777);
    }
    return file;
}

Result<void> NewFile::make_folders() {
    fs::path folder;
    for (std::error_code ignored; const fs::path& part : target_.parent_path()) {
        folder /= part;
        if (fs::is_directory(folder, ignored)) { continue; }
        if (::mkdir(folder.c_str(), 0777) == 0) {
            made_folders_.push_back(folder);
        } else if (const int code = errno; !fs::is_directory(folder, ignored)) { // or another thread was quicker
            return system_failure(name_, "create its folder", code == EEXIST ? ENOTDIR : code);
        }
    }
    return {};
}

Result<void> NewFile::open_temporary() {
    static std::atomic<unsigned> count = 0;
    fs::path temporary;
    do {
        temporary = temporary_for(target_, fmt::format(".{}.{}", ::getpid(), count++));
        descriptor_ = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0) { return system_failure(name_, "write"); }
    temporary_ = temporary;
    return {};
}

// All writers of a file use one temporary name, and lock what has it. The lock goes with it to its real name.
Result<void> NewFile::open_as_only_writer() {
    const Failure taken = fail(error_in(name_, "it is being recorded already, by another process or game"));
    const fs::path temporary = temporary_for(target_, "");
    descriptor_ = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) { return system_failure(name_, "write"); }
    if (is_locked_by_another(descriptor_, LOCK_EX) || !is_same_file(descriptor_, temporary)) { return taken; }
    temporary_ = temporary;
    if (const int older = ::open(target_.c_str(), O_RDONLY | O_CLOEXEC); older >= 0) {
        const bool is_growing = is_locked_by_another(older, LOCK_SH);
        ::close(older);
        if (is_growing) { return taken; }
    }
    return ::ftruncate(descriptor_, 0) == 0 ? Result<void>() : system_failure(name_, "write"); // a killed one's
}

bool NewFile::is_at(const fs::path& path) const { return target_of(path) == target_; }

Result<void> NewFile::write(Bytes bytes) {
    if (use_ == Use::when_whole && is_asked_to_stop()) {
        return fail(error_in(name_, "it is not written, because the program was told to stop"));
    }
    unsynced_since_ = unsynced_since_.value_or(Clock::now());
    CRL_TRY(write_all(descriptor_, bytes, name_));
    return use_ == Use::as_it_grows ? sync_if_due() : Result<void>();
}

Result<void> NewFile::sync() {
    unsynced_since_.reset();
    return sync_failed(descriptor_) ? system_failure(name_, "write") : Result<void>();
}

Result<void> NewFile::sync_if_due() {
    return unsynced_since_ && Clock::now() - *unsynced_since_ >= longest_unsynced ? sync() : Result<void>();
}

Result<void> NewFile::close() {
    Result<void> synced = sync();
    ::flock(descriptor_, LOCK_UN); // a forked process may keep it open
    if (::close(std::exchange(descriptor_, -1)) != 0 && synced) { return system_failure(name_, "write"); }
    return synced;
}

Result<void> NewFile::take_name() {
    // Again, since more may have been read meanwhile.
    if (Result<void> allowed = check_output(target_); !allowed) { return fail(error_in(name_, allowed.error().cause)); }
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) { return system_failure(name_, "write"); }
    temporary_.clear();
    note_output(target_);
    return {};
}

std::vector<fs::path> NewFile::changed_folders() const {
    std::vector<fs::path> folders{target_.parent_path()};
    for (const fs::path& made : made_folders_) { folders.push_back(made.parent_path()); }
    return folders;
}

Result<void> NewFile::reveal() {
    if (temporary_.empty()) { return {}; }
    Result<void> done = descriptor_ >= 0 ? sync() : Result<void>();
    if (done) { done = take_name(); }
    for (const fs::path& folder : changed_folders()) {
        if (done) { done = sync_folder(folder); }
    }
    return done;
}

Result<void> NewFile::commit() {
    const Result<void> closed = close();
    return closed ? reveal() : closed;
}

Result<void> write_file(const fs::path& path, Bytes bytes) {
    CRL_TRY(auto file, NewFile::create(path));
    CRL_TRY(file.write(bytes));
    return file.commit();
}

// A folder is empty only once all of them have gone.
NewFiles::~NewFiles() {
    std::set<fs::path> folders;
    for (const NewFile& file : files_) { folders.insert(file.made_folders_.begin(), file.made_folders_.end()); }
    delay_stopping(true);
    files_.clear();
    for (const fs::path& folder : std::views::reverse(folders)) { ::rmdir(folder.c_str()); }
    delay_stopping(false);
}

Result<void> NewFiles::add(const fs::path& path, Bytes bytes) {
    CRL_TRY(NewFile file, NewFile::create(path));
    Result<void> written = file.write(bytes);
    if (written) { written = file.close(); }
    const std::scoped_lock lock(mutex_);
    files_.push_back(std::move(file));
    return written;
}

Result<void> NewFiles::commit() {
    std::set<fs::path> folders;
    std::vector<fs::path> added;
    for (NewFile& file : files_) {
        if (file.temporary_.empty()) { continue; }
        std::error_code ignored;
        const bool is_new = !fs::exists(file.target_, ignored);
        if (Result<void> named = file.take_name(); !named) {
            for (const fs::path& path : added) { ::unlink(path.c_str()); }
            return named;
        }
        if (is_new) { added.push_back(file.target_); }
        for (const fs::path& folder : file.changed_folders()) { folders.insert(folder); }
    }
    for (const fs::path& folder : folders) { CRL_TRY(sync_folder(folder)); }
    return {};
}

} // namespace craterline::os

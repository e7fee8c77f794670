#include <atomic>
#include <utility>

#include <fcntl.h>

#include "base/os/descriptors.hpp"

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

// Numbered, since this process may have two on their way to the same path.
fs::path temporary_for(const fs::path& path) {
    static std::atomic<unsigned> count = 0;
    return path.parent_path() / fmt::format(".{}.{}.{}.part", path.filename().string(), ::getpid(), count++);
}

// /dev/stdout looks like a regular file when output is redirected to one, but it is a link that must not be replaced.
bool names_a_descriptor(const fs::path& path) {
    std::error_code ignored;
    const fs::path folder = path.parent_path();
    return (folder == "/dev" || folder == "/dev/fd" || folder == "/proc/self/fd") && fs::is_symlink(path, ignored);
}

} // namespace

NewFile::NewFile(fs::path path, fs::path temporary, int descriptor)
    : path_(std::move(path)), temporary_(std::move(temporary)), descriptor_(descriptor) {}

NewFile::NewFile(NewFile&& other) noexcept
    : path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

NewFile::~NewFile() {
    if (descriptor_ >= 0) { ::close(descriptor_); }
    if (!temporary_.empty()) { ::unlink(temporary_.c_str()); }
}

Result<NewFile> NewFile::create(const fs::path& path) {
    std::error_code error;
    fs::path temporary;
    if (fs::is_directory(path, error)) { return system_failure(path.string(), "write", EISDIR); }
    if (!names_a_descriptor(path) && (!fs::exists(path, error) || fs::is_regular_file(path, error))) {
        if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error) {
            return system_failure(path.string(), "create its folder", error.value());
        }
        temporary = temporary_for(path);
    }
    const fs::path& opened = temporary.empty() ? path : temporary;
    const int descriptor = ::open(opened.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) { return system_failure(path.string(), "write"); }
    return NewFile(path, temporary, descriptor);
}

Result<void> NewFile::write(Bytes bytes) { return write_all(descriptor_, bytes, path_.string()); }

Result<void> NewFile::commit() {
    if (::close(std::exchange(descriptor_, -1)) != 0) { return system_failure(path_.string(), "write"); }
    return reveal();
}

Result<void> NewFile::reveal() {
    if (!temporary_.empty() && ::rename(temporary_.c_str(), path_.c_str()) != 0) {
        return system_failure(path_.string(), "write");
    }
    temporary_.clear();
    return {};
}

Result<void> write_file(const fs::path& path, Bytes bytes) {
    auto file = NewFile::create(path);
    if (!file) { return fail(file.error()); }
    if (auto written = file->write(bytes); !written) { return written; }
    return file->commit();
}

} // namespace craterline::os

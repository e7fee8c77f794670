#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "base/platform/descriptors.hpp"
#include "base/shared_values.hpp"

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

// An editor may rewrite a file in place, so one of the size that people edit is copied.
constexpr std::size_t largest_copied = std::size_t{1} << 20;

} // namespace

Digest identity_of(const File& file) {
    if (file.bytes.size() <= largest_copied) { return Digest().with(file.bytes); }
    return Digest().with_values(file.bytes.data(), file.bytes.size());
}

Result<File> read_file(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
    const RandomAccessFile file(path.string(), descriptor);
    note_input(descriptor);

    struct stat status{};
    if (::fstat(descriptor, &status) != 0) { return system_failure(path.string(), "read"); }
    if (S_ISDIR(status.st_mode)) { return system_failure(path.string(), "read", EISDIR); }
    if (!S_ISREG(status.st_mode)) { return fail(error_in(path.string(), "cannot read: not a regular file")); }
    if (!std::in_range<ssize_t>(status.st_size)) { return system_failure(path.string(), "read", EFBIG); }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size > largest_copied) {
        // Mapped once, however many games read it.
        const Digest identity =
            Digest().with_values(status.st_dev, status.st_ino, size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
        std::shared_ptr<const void> memory = find_shared_value(identity);
        if (!memory) { memory = add_shared_value(identity, map_guarded(descriptor, size)); }
        if (!memory) { return system_failure(path.string(), "read", ENOMEM); }
        const Bytes bytes(static_cast<const std::uint8_t*>(memory.get()), size);
        return File{path.string(), bytes, std::move(memory)};
    }
    CRL_TRY(ByteBuffer bytes, file.read_at(0, size));
    return File::holding(path.string(), std::move(bytes));
}

Result<std::shared_ptr<RandomAccessFile>> RandomAccessFile::open(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
    note_input(descriptor);
    return std::make_shared<RandomAccessFile>(path.string(), descriptor);
}

Result<std::shared_ptr<RandomAccessFile>> RandomAccessFile::temporary() {
    std::error_code error;
    std::string name = (fs::temp_directory_path(error) / "craterline-XXXXXX").string();
    if (error) { return system_failure("the folder for temporary files", "open", error.value()); }
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) { return system_failure(name, "write"); }
    ::unlink(name.c_str());
    return std::make_shared<RandomAccessFile>(name, descriptor);
}

RandomAccessFile::~RandomAccessFile() {
    if (descriptor_ >= 0) { ::close(descriptor_); }
}

Result<ByteBuffer> RandomAccessFile::read_at(std::size_t offset, std::size_t count) const {
    if (descriptor_ < 0) {
        const std::string_view part = as_text(held_.bytes).substr(std::min(offset, held_.bytes.size()), count);
        return ByteBuffer(part.begin(), part.end());
    }
    struct stat status{};
    if (::fstat(descriptor_, &status) != 0) { return system_failure(name_, "read"); }
    const auto size = static_cast<std::size_t>(status.st_size);
    ByteBuffer bytes(std::min(count, size - std::min(offset, size)));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t got = ::pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (got < 0 && errno != EINTR) { return system_failure(name_, "read"); }
        if (got == 0) { bytes.resize(done); }
        if (got > 0) { done += static_cast<std::size_t>(got); }
    }
    return bytes;
}

Result<void> RandomAccessFile::append(Bytes bytes) { return write_all(descriptor_, bytes, name_); }

InputStream::InputStream(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {
    note_input(descriptor);
}

InputStream::InputStream(InputStream&& other) noexcept
    : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)), held_(std::move(other.held_)) {}

InputStream::~InputStream() {
    if (descriptor_ > STDIN_FILENO) { ::close(descriptor_); }
}

Result<InputStream> InputStream::open(const fs::path& path) {
    if (path == "-") { return InputStream("standard input", STDIN_FILENO); }
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
    return InputStream(path.string(), descriptor);
}

bool InputStream::ready(int wait_ms) const {
    pollfd request{descriptor_, POLLIN, 0};
    return !held_.bytes.empty() || descriptor_ < 0 || is_asked_to_stop() || ::poll(&request, 1, wait_ms) > 0;
}

Result<std::size_t> InputStream::read(std::span<char> into) {
    if (!held_.bytes.empty() || descriptor_ < 0) {
        const std::size_t count = as_text(held_.bytes).copy(into.data(), into.size());
        held_.bytes = held_.bytes.subspan(count);
        return count;
    }
    for (;;) {
        // In short waits, since the signal may come to another thread.
        while (!ready(200)) {}
        if (is_asked_to_stop()) { return 0; }
        const ssize_t count = ::read(descriptor_, into.data(), into.size());
        if (count >= 0) { return static_cast<std::size_t>(count); }
        if (errno != EINTR) { return system_failure(name_, "read"); }
    }
}

} // namespace craterline::os

#include "base/os.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

Failure system_failure(std::string_view file, std::string_view attempt, int code = errno) {
    return fail(error_in(file, fmt::format("cannot {}: {}", attempt, std::generic_category().message(code))));
}

} // namespace

Result<File> read_file(const fs::path& path) {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor, [](const int* open) { ::close(*open); });

    struct stat status{};
    if (::fstat(descriptor, &status) != 0) { return system_failure(path.string(), "read"); }
    if (S_ISDIR(status.st_mode)) { return system_failure(path.string(), "read", EISDIR); }
    if (!S_ISREG(status.st_mode)) { return fail(error_in(path.string(), "cannot read: not a regular file")); }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) { return File{path.string(), {}}; }

    void* memory = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (memory == MAP_FAILED) { return system_failure(path.string(), "read"); }
    return File{path.string(),
                {static_cast<const std::uint8_t*>(memory), size},
                std::shared_ptr<void>(memory, [size](void* mapped) { ::munmap(mapped, size); })};
}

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
    if (!fs::exists(path, error) || fs::is_regular_file(path, error)) {
        if (path.has_parent_path() && !fs::create_directories(path.parent_path(), error) && error) {
            return system_failure(path.string(), "create its folder", error.value());
        }
        temporary = path.parent_path() / fmt::format(".{}.{}.part", path.filename().string(), ::getpid());
    }
    const fs::path& opened = temporary.empty() ? path : temporary;
    const int descriptor = ::open(opened.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) { return system_failure(path.string(), "write"); }
    return NewFile(path, temporary, descriptor);
}

Result<void> NewFile::write(Bytes bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) { return system_failure(path_.string(), "write"); }
        if (written > 0) { bytes = bytes.subspan(static_cast<std::size_t>(written)); }
    }
    return {};
}

Result<void> NewFile::commit() {
    if (::close(std::exchange(descriptor_, -1)) != 0) { return system_failure(path_.string(), "write"); }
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

InputStream::InputStream(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}

InputStream::InputStream(InputStream&& other) noexcept
    : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

InputStream::~InputStream() {
    if (descriptor_ > STDIN_FILENO) { ::close(descriptor_); }
}

Result<InputStream> InputStream::open(const fs::path& path) {
    if (path == "-") { return InputStream("standard input", STDIN_FILENO); }
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
    return InputStream(path.string(), descriptor);
}

bool InputStream::ready() const {
    pollfd request{descriptor_, POLLIN, 0};
    return ::poll(&request, 1, 0) > 0;
}

Result<std::size_t> InputStream::read(std::span<char> into) {
    for (;;) {
        const ssize_t count = ::read(descriptor_, into.data(), into.size());
        if (count >= 0) { return static_cast<std::size_t>(count); }
        if (errno != EINTR) { return system_failure(name_, "read"); }
    }
}

std::byte* allocate_huge_pages(std::size_t bytes) {
    std::size_t mapped = bytes + huge_page_bytes;
    void* const first = ::mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (first == MAP_FAILED) { throw std::bad_alloc(); }
    void* aligned = first;
    auto* const start = static_cast<std::byte*>(std::align(huge_page_bytes, bytes, aligned, mapped));
    ::munmap(first, start - static_cast<std::byte*>(first));
    ::munmap(start + bytes, mapped - bytes);
    ::madvise(start, bytes, MADV_HUGEPAGE);
    return start;
}

void free_huge_pages(std::byte* start, std::size_t bytes) { ::munmap(start, bytes); }

fs::path executable_path() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

std::string processor_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name") && line.find(": ") != std::string::npos) {
            return line.substr(line.find(": ") + 2);
        }
    }
    return "unknown processor";
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

} // namespace craterline::os

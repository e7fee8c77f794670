#include "base/platform/cache_files.hpp"

#include <atomic>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/platform/descriptors.hpp"

namespace craterline::os {
namespace {

// Writing past such a limit would end a host that has not asked to survive it.
bool file_sizes_are_limited() {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

int open_in_new_folder(const std::filesystem::path& path, int flags) {
    const auto attempt = [&] {
        return ::open(path.c_str(), flags | O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    };
    const int descriptor = attempt();
    if (descriptor >= 0 || errno != ENOENT) { return descriptor; }
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    return attempt();
}

} // namespace

std::optional<std::filesystem::path> user_folder(const char* variable, const char* in_home) {
    const auto set = [](const char* name) {
        const char* const value = std::getenv(name);
        return std::filesystem::path(value ? value : "");
    };
    if (!set(variable).empty()) { return set(variable) / "craterline"; }
    if (!set("HOME").empty()) { return set("HOME") / in_home / "craterline"; }
    return std::nullopt;
}

bool write_disposable(const std::filesystem::path& path, Bytes header, Bytes body) {
    static std::atomic<unsigned> count;
    if (file_sizes_are_limited()) { return false; }
    const std::string temporary = fmt::format("{}.{}.{}", path.string(), ::getpid(), ++count);
    const int descriptor = open_in_new_folder(temporary, O_EXCL);
    if (descriptor < 0) { return false; }
    const bool is_whole = write_all(descriptor, header, temporary) && write_all(descriptor, body, temporary);
    if (::close(descriptor) == 0 && is_whole && ::rename(temporary.c_str(), path.c_str()) == 0) { return true; }
    ::unlink(temporary.c_str());
    return false;
}

std::optional<std::size_t> lengthen(const std::filesystem::path& path, std::size_t bytes) {
    const int descriptor = file_sizes_are_limited() ? -1 : open_in_new_folder(path, O_APPEND | O_NOFOLLOW);
    if (descriptor < 0) { return std::nullopt; }
    struct stat status{};
    const bool is_longer = write_all(descriptor, ByteBuffer(bytes), path.string()) && ::fstat(descriptor, &status) == 0;
    ::close(descriptor);
    return is_longer ? std::optional<std::size_t>(status.st_size) : std::nullopt;
}

} // namespace craterline::os

#include "base/os.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os_library.hpp"
#include "base/os_program.hpp"

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

Failure system_failure(std::string_view file, std::string_view attempt, int code = errno) {
    return fail(error_in(file, fmt::format("cannot {}: {}", attempt, std::generic_category().message(code))));
}

struct Unmapper {
    std::size_t size;
    void operator()(void* memory) const { ::munmap(memory, size); }
};

Result<void> write_all(int descriptor, Bytes bytes, std::string_view name) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) { return system_failure(name, "write"); }
        if (written > 0) { bytes = bytes.subspan(static_cast<std::size_t>(written)); }
    }
    return {};
}

std::vector<char*> words_of(std::string& program, std::vector<std::string>& arguments) {
    std::vector<char*> words{program.data()};
    for (std::string& argument : arguments) { words.push_back(argument.data()); }
    words.push_back(nullptr);
    return words;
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
    return File{
        path.string(), {static_cast<const std::uint8_t*>(memory), size}, std::shared_ptr<void>(memory, Unmapper{size})};
}

void release_pages(const File& file) {
    if (const Unmapper* mapping = std::get_deleter<Unmapper>(file.owner)) {
        ::madvise(const_cast<void*>(file.owner.get()), mapping->size, MADV_DONTNEED);
    }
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

Result<std::shared_ptr<RandomAccessFile>> RandomAccessFile::open(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) { return system_failure(path.string(), "open"); }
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

RandomAccessFile::~RandomAccessFile() { ::close(descriptor_); }

Result<ByteBuffer> RandomAccessFile::read_at(std::size_t offset, std::size_t count) const {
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

std::optional<fs::path> Process::find(std::string_view program) {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::error_code ignored;
        fs::path file = fs::path(folder.empty() ? "." : folder) / program;
        if (fs::is_regular_file(file, ignored) && ::access(file.c_str(), X_OK) == 0) { return file; }
    }
    return std::nullopt;
}

Result<std::unique_ptr<Process>> Process::start(const fs::path& program, std::vector<std::string> arguments) {
    std::unique_ptr<Process> process(new Process);
    process->name_ = program.filename().string();
    auto messages = RandomAccessFile::temporary();
    if (!messages) { return fail(messages.error()); }
    process->messages_ = *messages;
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) { return system_failure(process->name_, "start"); }
    process->input_ = ends[1];
    ::fcntl(ends[1], F_SETPIPE_SZ, 1 << 20); // fewer switches between the two; a refusal only costs speed

    const std::vector<char*> words = words_of(process->name_, arguments);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, (*messages)->descriptor_, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, (*messages)->descriptor_, STDERR_FILENO);
    pid_t id = 0;
    const int code = ::posix_spawn(&id, program.c_str(), &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[0]);
    if (code != 0) { return system_failure(program.string(), "start", code); }
    process->id_ = id;
    return process;
}

Process::~Process() {
    if (input_ >= 0) { ::close(input_); }
    if (id_ <= 0) { return; }
    ::kill(id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

bool Process::write(Bytes bytes) const { return write_all(input_, bytes, name_).has_value(); }

Result<void> Process::finish() {
    ::close(std::exchange(input_, -1));
    int status = -1;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {}
    id_ = -1;
    const ByteBuffer printed = messages_->read_at(0, 400).value_or(ByteBuffer());
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0 && printed.empty()) { return {}; }
    const std::string_view text = as_text(printed);
    return fail(
        error_in(name_, text.empty() ? "it stopped without a message" : std::string(text.substr(0, text.find('\n')))));
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Error become(const fs::path& program, std::vector<std::string> arguments) {
    std::string name = program.string();
    ::execv(program.c_str(), words_of(name, arguments).data());
    return system_failure(name, "start").value();
}

void survive_shrinking_files() {
    static const auto page_bytes = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int number, siginfo_t* fault, void* /*context*/) {
        char* const page =
            static_cast<char*>(fault->si_addr) - reinterpret_cast<std::uintptr_t>(fault->si_addr) % page_bytes;
        if (fault->si_code != BUS_ADRERR ||
            ::mmap(page, page_bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED) {
            std::signal(number, SIG_DFL);
            std::raise(number);
        }
    };
    ::sigaction(SIGBUS, &action, nullptr);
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

bool InputStream::ready(int wait_ms) const {
    pollfd request{descriptor_, POLLIN, 0};
    return ::poll(&request, 1, wait_ms) > 0;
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

fs::path library_path() {
    Dl_info found{};
    std::error_code ignored;
    return ::dladdr(reinterpret_cast<void*>(&library_path), &found) != 0 ? fs::canonical(found.dli_fname, ignored)
                                                                         : fs::path();
}

Result<void*> load_function(const std::string& module, const char* name) {
    void* const loaded = ::dlopen(("lib" + module + ".so").c_str(), RTLD_NOW);
    void* const function = loaded ? ::dlsym(loaded, name) : nullptr;
    if (function) { return function; }
    return fail(error_in("craterline", fmt::format("cannot load a module: {}", ::dlerror())));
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

std::size_t heap_bytes_in_use() { return ::mallinfo2().uordblks + ::mallinfo2().hblkhd; }

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

} // namespace craterline::os

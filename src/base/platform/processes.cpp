#include <array>
#include <csignal>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/platform/descriptors.hpp"
#include "base/platform/program.hpp"

namespace craterline::os {
namespace fs = std::filesystem;
namespace {

std::vector<char*> words_of(std::string& program, std::vector<std::string>& arguments) {
    std::vector<char*> words{program.data()};
    for (std::string& argument : arguments) { words.push_back(argument.data()); }
    words.push_back(nullptr);
    return words;
}

} // namespace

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
    CRL_TRY(auto messages, RandomAccessFile::temporary());
    process->messages_ = messages;
    std::array<int, 2> ends{};
    // Unlike a pipe, a socket can be written with no SIGPIPE, and ended while a forked process still has it.
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return system_failure(process->name_, "start");
    }
    process->input_ = ends[1];
    const int room = 4 << 20; // fewer switches between the two; a refusal only costs speed
    ::setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);

    const std::vector<char*> words = words_of(process->name_, arguments);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, messages->descriptor_, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, messages->descriptor_, STDERR_FILENO);
    // A signal may be sent to the whole process group, or to every process of a service.
    sigset_t blocked;
    ::sigemptyset(&blocked);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) { ::sigaddset(&blocked, number); }
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigmask(&attributes, &blocked);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int code = ::posix_spawn(&id, program.c_str(), &actions, &attributes, words.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[0]);
    if (code != 0) { return system_failure(program.string(), "start", code); }
    process->id_ = id;
    return process;
}

Process::~Process() {
    if (input_ >= 0) { ::close(input_); }
    // A forked process has a copy of this, but the program is no child of its own.
    if (id_ <= 0 || ::waitpid(id_, nullptr, WNOHANG) != 0) { return; }
    ::kill(id_, SIGKILL);
    ::waitpid(id_, nullptr, 0);
}

bool Process::write(Bytes bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) { return false; }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

Result<void> Process::finish() {
    ::shutdown(input_, SHUT_WR);
    ::close(std::exchange(input_, -1));
    int status = -1;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {}
    id_ = -1;
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0) { return {}; }
    const ByteBuffer printed = messages_->read_at(0, 400).value_or(ByteBuffer());
    const std::string_view text = as_text(printed);
    return fail(
        error_in(name_, text.empty() ? "it stopped without a message" : std::string(text.substr(0, text.find('\n')))));
}

Owner::Owner() : process_(::getpid()) {}

bool Owner::is_this_process() const { return process_ == ::getpid(); }

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Error exec(const fs::path& program, std::vector<std::string> arguments) {
    std::string name = program.string();
    ::execv(program.c_str(), words_of(name, arguments).data());
    return system_failure(name, "start").value();
}

void without_messages(const std::function<void()>& work) {
    std::fflush(stderr);
    const int kept = ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nowhere = kept < 0 ? -1 : ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        ::dup2(nowhere, STDERR_FILENO);
        ::close(nowhere);
    }
    work();
    if (kept >= 0) {
        std::fflush(stderr);
        ::dup2(kept, STDERR_FILENO);
        ::close(kept);
    }
}

} // namespace craterline::os

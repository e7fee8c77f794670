#include <atomic>
#include <map>

#include <sys/stat.h>

#include "base/platform/descriptors.hpp"
#include "base/platform/new_file.hpp"
#include "base/platform/program.hpp"

// Files are known by device and inode, so no link or spelling hides that two are one.
namespace craterline::os {
namespace {

enum class Role : std::uint8_t { input, output, standard_output };

std::atomic<bool> is_on = false;
std::mutex mutex;
std::map<std::pair<dev_t, ino_t>, Role> roles;

void note(const struct stat& file, Role role) {
    const std::scoped_lock lock(mutex);
    if (S_ISREG(file.st_mode)) { roles[{file.st_dev, file.st_ino}] = role; }
}

} // namespace

void guard_inputs() {
    is_on = true;
    if (struct stat file{}; ::fstat(STDOUT_FILENO, &file) == 0) { note(file, Role::standard_output); }
}

void note_input(int descriptor) {
    if (struct stat file{}; is_on && ::fstat(descriptor, &file) == 0) { note(file, Role::input); }
}

void note_input(const std::filesystem::path& path) {
    if (path == "-") { return note_input(STDIN_FILENO); }
    if (struct stat file{}; is_on && ::stat(path.c_str(), &file) == 0) { note(file, Role::input); }
}

void note_output(const std::filesystem::path& path) {
    if (struct stat file{}; is_on && ::stat(path.c_str(), &file) == 0) { note(file, Role::output); }
}

void forget_input(const std::filesystem::path& path) {
    const std::scoped_lock lock(mutex);
    if (struct stat file{}; ::stat(path.c_str(), &file) == 0) { roles.erase({file.st_dev, file.st_ino}); }
}

Result<void> check_output(const std::filesystem::path& path) {
    struct stat file{};
    if (!is_on || ::stat(path.c_str(), &file) != 0) { return {}; }
    const std::scoped_lock lock(mutex);
    const auto known = roles.find({file.st_dev, file.st_ino});
    if (known == roles.end() || (known->second == Role::standard_output && is_descriptor(target_of(path)))) {
        return {};
    }
    return fail(error_in(path.string(), known->second == Role::input
                                            ? "this is an input, and writing it would destroy it; name another file"
                                            : "this is another of the outputs too; name another file"));
}

} // namespace craterline::os

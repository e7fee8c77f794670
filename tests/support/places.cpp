#include "support/places.hpp"

#include <cstdlib>

#include "base/platform/new_file.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace fs = std::filesystem;

fs::path source_folder() { return CRATERLINE_SOURCE_DIR; }
fs::path build_folder() { return CRATERLINE_BUILD_DIR; }

FileTree built_in_data() {
    FileTree files;
    must(files.add_folder(build_folder() / "share/craterline"));
    return files;
}

bool has_corpus() { return std::getenv("CRATERLINE_CORPUS") != nullptr; }
fs::path corpus_path(const std::string& relative) { return fs::path(std::getenv("CRATERLINE_CORPUS")) / relative; }
File corpus_file(const std::string& relative) { return must(os::read_file(corpus_path(relative))); }

ScratchFolder::ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "craterline-test-XXXXXX").string();
    if (::mkdtemp(name.data()) == nullptr) { throw std::runtime_error("cannot create " + name); }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(const std::string& relative, Bytes content) const {
    must(os::write_file(path_ / relative, content));
    return path_ / relative;
}

fs::path ScratchFolder::write(const std::string& relative, std::string_view content) const {
    return write(relative, bytes_of(content));
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* const before = std::getenv(name)) { before_ = before; }
    setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

// Tests leave the user's cache alone.
const ScopedVariable cache_of_tests("XDG_CACHE_HOME", CRATERLINE_BUILD_DIR "/tests/cache");

} // namespace craterline::test

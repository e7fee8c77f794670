#pragma once

#include <filesystem>
#include <string>

#include <gtest/gtest.h>

#include "base/bytes.hpp"
#include "files/file_tree.hpp"

namespace craterline::test {

std::filesystem::path source_folder();
std::filesystem::path build_folder();
FileTree built_in_data();

// Real files, found through CRATERLINE_CORPUS.
bool has_corpus();
std::filesystem::path corpus_path(const std::string& relative);
File corpus_file(const std::string& relative);

// A new, empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& relative, Bytes content) const;
    std::filesystem::path write(const std::string& relative, std::string_view content) const;

private:
    std::filesystem::path path_;
};

// Sets a variable of the environment for as long as it lasts.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    const char* name_;
    std::optional<std::string> before_;
};

} // namespace craterline::test

// Once the variable is set, a missing file fails the test instead.
#define SKIP_WITHOUT_CORPUS() \
    if (!::craterline::test::has_corpus()) GTEST_SKIP() << "CRATERLINE_CORPUS is not set"

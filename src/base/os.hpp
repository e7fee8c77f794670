#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"

// Every call to the operating system that the standard library does not cover. A port replaces os.cpp.
namespace craterline::os {

// Maps the file into memory, so that only the parts in use are ever read.
Result<File> read_file(const std::filesystem::path& path);

// A file that appears whole or not at all: it has a temporary name until `commit`, and is removed without it.
class NewFile {
public:
    // Creates missing folders.
    static Result<NewFile> create(const std::filesystem::path& path);
    NewFile(NewFile&& other) noexcept;
    NewFile& operator=(NewFile&&) = delete;
    ~NewFile();

    Result<void> write(Bytes bytes);
    Result<void> commit();

private:
    NewFile(std::filesystem::path path, std::filesystem::path temporary, int descriptor);

    std::filesystem::path path_;
    std::filesystem::path temporary_; // empty for a device or pipe, which is written in place
    int descriptor_;
};

Result<void> write_file(const std::filesystem::path& path, Bytes bytes);

// Bytes as they arrive from a file, a pipe or standard input.
class InputStream {
public:
    // `-` is standard input.
    static Result<InputStream> open(const std::filesystem::path& path);
    InputStream(InputStream&& other) noexcept;
    InputStream& operator=(InputStream&&) = delete;
    ~InputStream();

    const std::string& name() const { return name_; }
    // Whether `read` would return without waiting.
    bool ready() const;
    // Waits for at least one byte; 0 means the end.
    Result<std::size_t> read(std::span<char> into);

private:
    InputStream(std::string name, int descriptor);

    std::string name_;
    int descriptor_;
};

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
// Whole huge pages, or ordinary ones where the system has none. Throws std::bad_alloc, as `new` does.
std::byte* allocate_huge_pages(std::size_t bytes);
void free_huge_pages(std::byte* start, std::size_t bytes);

std::filesystem::path executable_path();
std::string processor_name();
bool is_terminal(std::FILE* stream);

} // namespace craterline::os

#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>

#include "base/bytes.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"

// Every call to the operating system that the standard library does not cover. A port replaces this folder.
namespace craterline::os {

// A large file is mapped into memory, so that only the parts in use are ever read. What is cut off it later reads as
// zeros, instead of ending the process.
Result<File> read_file(const std::filesystem::path& path);
// The same for all who hold the same file, for as long as they do. A large one is not read for it.
Digest identity_of(const File& file);
// Stops counting the parts read so far as the program's memory. They can still be read. Other files are left alone.
void release_pages(const File& file);

// A file that is read a piece at a time, so that no memory is tied to its length.
class RandomAccessFile {
public:
    static Result<std::shared_ptr<RandomAccessFile>> open(const std::filesystem::path& path);
    // An empty one to append to, which has no name on the disk and goes with the process.
    static Result<std::shared_ptr<RandomAccessFile>> temporary();
    RandomAccessFile(std::string name, int descriptor) : name_(std::move(name)), descriptor_(descriptor) {}
    // One that is in memory already.
    explicit RandomAccessFile(const File& file) : name_(file.name), held_(file) {}
    RandomAccessFile(const RandomAccessFile&) = delete;
    RandomAccessFile& operator=(const RandomAccessFile&) = delete;
    ~RandomAccessFile();

    const std::string& name() const { return name_; }
    // Fewer at the end of the file.
    Result<ByteBuffer> read_at(std::size_t offset, std::size_t count) const;
    Result<void> append(Bytes bytes);

private:
    friend class Process;
    std::string name_;
    int descriptor_ = -1;
    File held_;
};

// Another program, fed on its standard input. One that has not been finished is killed. Ctrl-C does not reach it.
class Process {
public:
    // Looks along the PATH.
    static std::optional<std::filesystem::path> find(std::string_view program);
    // No shell takes part.
    static Result<std::unique_ptr<Process>> start(const std::filesystem::path& program,
                                                  std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // False once it has stopped reading.
    bool write(Bytes bytes) const;
    // Ends its input and waits. If its exit status is a failure, the first line that it printed is the cause.
    Result<void> finish();

private:
    Process() = default;

    std::string name_;
    int id_ = -1, input_ = -1;
    std::shared_ptr<RandomAccessFile> messages_;
};

// Makes a write to a closed pipe, or past the limit on a file's size, an error instead of the end of the process.
void survive_failed_writes();

// Bytes as they arrive from a file, a pipe or standard input.
class InputStream {
public:
    // `-` is standard input.
    static Result<InputStream> open(const std::filesystem::path& path);
    // Of a file that is in memory already.
    explicit InputStream(const File& file) : name_(file.name), descriptor_(-1), held_(file) {}
    InputStream(InputStream&& other) noexcept;
    InputStream& operator=(InputStream&&) = delete;
    ~InputStream();

    const std::string& name() const { return name_; }
    // Whether `read` would return without waiting, now or within that time.
    bool ready(int wait_ms) const;
    // Waits for at least one byte; 0 means the end, or that the program has been asked to stop.
    Result<std::size_t> read(std::span<char> into);
    // Gives back all that has been read, to be read again.
    void put_back(File start) { held_ = std::move(start); }

private:
    InputStream(std::string name, int descriptor);

    std::string name_;
    int descriptor_;
    File held_; // comes first
};

// Tells apart the process that made something from one forked from it, which has a copy but none of its threads, and
// no right to its files.
class Owner {
public:
    Owner();
    bool is_this_process() const;

private:
    int process_;
};

// Whether Ctrl-C or the like has come, in a program that has called `stop_gently`.
bool is_asked_to_stop();

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
// Whole huge pages, or ordinary ones where the system has none. Throws std::bad_alloc, as `new` does.
std::byte* allocate_huge_pages(std::size_t bytes);
void free_huge_pages(std::byte* start, std::size_t bytes);

std::filesystem::path executable_path();
std::string processor_name();
std::size_t heap_bytes_in_use();
bool is_terminal(std::FILE* stream);

} // namespace craterline::os

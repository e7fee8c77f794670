#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/bytes.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"

// Keeps what has been made from the art's sources, in the user's cache folder, for any thread of any process.
//
// An entry is one file, named by its key and the fingerprint of the code that made it. It is renamed into place, and
// starts with a digest of its name and content, so no lock is needed and a damaged one is simply made again. Every
// writer adds a byte to a ledger for each 4 KiB, so the ledger's length is the cache's size, and whoever takes that
// past the cap removes the oldest entries. With no folder to write in, nothing is kept.
namespace craterline::disk_cache {

// None with no home, and when CRATERLINE_CACHE_MB, the cap, is 0.
std::optional<std::filesystem::path> folder();
std::size_t cap();

// A large one is mapped, so processes share its memory.
std::optional<File> read(Digest key);
bool write(Digest key, Bytes bytes);
// One copy in the process, of what is cached or else made now.
Result<File> read_or_make(Digest key, std::string name, const std::function<Result<ByteBuffer>()>& make);

struct Usage {
    std::size_t entries = 0, bytes = 0;
};
// Removes the oldest entries until they take no more than that.
Usage trim_to(std::size_t bytes);

// Of the code that makes art. The build writes it.
extern const char* const fingerprint;

} // namespace craterline::disk_cache

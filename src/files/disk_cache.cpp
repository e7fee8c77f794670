#include "files/disk_cache.hpp"

#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/platform/cache_files.hpp"
#include "base/shared_values.hpp"

namespace craterline::disk_cache {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t block_bytes = 4096;
constexpr std::size_t name_length = 32;

std::size_t blocks_of(std::size_t bytes) { return (bytes + block_bytes - 1) / block_bytes; }

Digest stored_key(Digest key) { return key.with(fingerprint); }

fs::path path_of(const fs::path& root, Digest stored) {
    const std::string name = fmt::format("{:016x}{:016x}", stored.high, stored.low);
    return root / name.substr(0, 2) / name;
}

// Or a temporary one that a killed writer has left. Nothing else in the folder is ever removed.
bool is_entry(const fs::path& path) {
    const std::string name = path.filename().string();
    return name.size() >= name_length && name.find_first_not_of("0123456789abcdef") >= name_length;
}

void note_written(const fs::path& root, std::size_t bytes) {
    const std::size_t added = blocks_of(bytes);
    const std::size_t total = os::lengthen(root / "ledger", added).value_or(0);
    const bool is_new_ledger = total == added; // so what is there has not been counted
    if (total * block_bytes <= cap() && !is_new_ledger) { return; }
    const std::size_t kept = is_new_ledger ? cap() : cap() / 4 * 3;
    // At once, so that other processes do not start to trim too.
    std::error_code ignored;
    fs::resize_file(root / "ledger", std::min(total, blocks_of(kept)), ignored);
    trim_to(kept);
}

} // namespace

std::size_t cap() {
    constexpr std::uint32_t usual_mebibytes = 2048;
    std::uint32_t mebibytes = usual_mebibytes;
    if (const char* const set = std::getenv("CRATERLINE_CACHE_MB")) {
        std::from_chars(set, set + std::string_view(set).size(), mebibytes);
    }
    return mebibytes * limits::mebibyte;
}

std::optional<fs::path> folder() {
    const std::optional<fs::path> own = os::user_folder("XDG_CACHE_HOME", ".cache");
    return own && cap() > 0 ? std::optional(*own / "art") : std::nullopt;
}

std::optional<File> read(Digest key) {
    const std::optional<fs::path> root = folder();
    if (!root) { return std::nullopt; }
    Result<File> file = os::read_file(path_of(*root, stored_key(key)));
    if (!file || file->bytes.size() < sizeof(Digest)) { return std::nullopt; }
    Digest written;
    std::memcpy(&written, file->bytes.data(), sizeof(Digest));
    file->bytes = file->bytes.subspan(sizeof(Digest));
    if (written != stored_key(key).with(file->bytes)) { return std::nullopt; }
    os::release_pages(*file);
    return std::move(*file);
}

bool write(Digest key, Bytes bytes) {
    const std::optional<fs::path> root = folder();
    if (!root || bytes.size() > cap() / 4) { return false; }
    const Digest check = stored_key(key).with(bytes);
    const Bytes header(reinterpret_cast<const std::uint8_t*>(&check), sizeof(check));
    if (!os::write_disposable(path_of(*root, stored_key(key)), header, bytes)) { return false; }
    note_written(*root, header.size() + bytes.size());
    return true;
}

Result<File> read_or_make(Digest key, std::string name, const std::function<Result<ByteBuffer>()>& make) {
    const auto held = shared<Result<File>>(key, [&]() -> Result<File> {
        if (std::optional<File> cached = read(key)) { return std::move(*cached); }
        CRL_TRY(ByteBuffer bytes, make());
        std::optional<File> mapped = write(key, bytes) ? read(key) : std::nullopt;
        return mapped ? std::move(*mapped) : File::holding("", std::move(bytes));
    });
    if (!*held) { return *held; }
    return File{std::move(name), (*held)->bytes, held};
}

Usage trim_to(std::size_t bytes) {
    struct Entry {
        fs::file_time_type written;
        std::size_t blocks;
        std::string path;
    };
    const std::optional<fs::path> root = folder();
    if (!root) { return {}; }
    std::vector<Entry> entries;
    std::size_t blocks = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator at(*root, fs::directory_options::skip_permission_denied, error), end;
         at != end && !error; at.increment(error)) {
        std::error_code gone; // or is a folder
        const std::size_t size = at->file_size(gone);
        if (gone || !is_entry(at->path())) { continue; }
        blocks += entries.emplace_back(Entry{at->last_write_time(gone), blocks_of(size), at->path().string()}).blocks;
    }
    std::ranges::sort(entries, std::greater(), &Entry::written);
    for (; blocks * block_bytes > bytes; entries.pop_back()) {
        fs::remove(entries.back().path, error);
        blocks -= entries.back().blocks;
    }
    fs::resize_file(*root / "ledger", blocks, error);
    return {entries.size(), blocks * block_bytes};
}

} // namespace craterline::disk_cache

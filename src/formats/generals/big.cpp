#include "formats/generals/big.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"

namespace craterline::generals {

Result<std::vector<BigEntry>> parse_big(const File& file) {
    constexpr std::size_t longest_path = 1024;
    constexpr std::size_t shortest_entry = 9;
    ByteReader reader(file);
    const auto big_endian = [&](std::string_view what) -> std::size_t { return __builtin_bswap32(reader.u32(what)); };
    if (const std::string_view kind = as_text(reader.take(4, "the signature")); kind != "BIGF") {
        reader.refuse_at(0, kind == "BIG4" ? "a BIG4 archive is from a later game than Generals, and is not read"
                                           : "not a BIG archive");
    }
    reader.u32("the archive's size");
    const std::size_t count = big_endian("the count of entries");
    reader.u32("the table's size");
    if (count > std::min(limits::archive_entries, reader.left() / shortest_entry)) {
        reader.refuse_at(8, fmt::format("{} entries are more than the file holds, or than the limit of {}", count,
                                        limits::archive_entries));
    }

    std::vector<BigEntry> entries;
    while (entries.size() < count && !reader.error()) {
        const std::size_t start = reader.offset();
        const std::size_t offset = big_endian("an entry's offset");
        const std::size_t size = big_endian("an entry's size");
        const std::size_t length = as_text(file.bytes).substr(reader.offset(), longest_path).find('\0');
        if (length == std::string_view::npos) { reader.refuse_at(reader.offset(), "an entry's path has no end"); }
        std::string path(as_text(reader.take(length, "an entry's path")));
        reader.u8("the end of a path");
        if (size != 0 && offset + size > file.bytes.size()) {
            reader.refuse_at(start, fmt::format("{} lies past the end of the archive", path));
        }
        std::ranges::replace(path, '\\', '/');
        if (!reader.error()) {
            entries.push_back({std::move(path), size == 0 ? Bytes() : file.bytes.subspan(offset, size)});
        }
    }
    if (reader.error()) { return fail(*reader.error()); }
    return entries;
}

} // namespace craterline::generals

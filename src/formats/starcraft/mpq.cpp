#include "formats/starcraft/mpq.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/starcraft/mpq_cipher.hpp"
#include "formats/starcraft/pkware.hpp"
#include "formats/zlib_stream.hpp"

namespace craterline {
namespace {

constexpr std::size_t mpq_header_bytes = 32;
constexpr std::size_t header_alignment = 512;
constexpr std::size_t mpq_entry_bytes = 16;
constexpr std::uint32_t index_mask = 0x0FFFFFFF; // the game multiplies by `mpq_entry_bytes`, which drops the top bits
constexpr std::uint32_t never_used = 0xFFFFFFFF;
constexpr std::uint32_t deleted = 0xFFFFFFFE;

// Offsets count from the file's start. They are 32 bits wide so that they wrap, which puts data before the header.
struct MpqHeader {
    std::uint32_t offset = 0;
    std::uint64_t sector_size = 0;
    std::uint32_t hash_table = 0, block_table = 0;
    std::uint32_t hash_count = 0;
};

struct Block {
    std::uint32_t offset = 0, size = 0;
    bool imploded = false, compressed = false;
    std::optional<std::uint32_t> key;
};

std::optional<std::size_t> find_header(Bytes bytes) {
    const std::size_t end = std::min(bytes.size(), limits::unpacked_map_bytes);
    for (std::size_t at = 0; at + 8 <= end; at += header_alignment) {
        if (as_text(bytes.subspan(at, 4)) == "MPQ\x1A" && load_u32(&bytes[at + 4]) >= mpq_header_bytes) { return at; }
    }
    return std::nullopt;
}

Result<Bytes> bytes_at(const File& archive, std::size_t offset, std::size_t count, std::string_view what) {
    ByteReader reader(archive);
    reader.seek(offset, what);
    const Bytes bytes = reader.take(count, what);
    if (reader.error()) { return fail(*reader.error()); }
    return bytes;
}

Result<MpqHeader> read_header(const File& archive) {
    const auto found = find_header(archive.bytes);
    if (!found) { return fail(error_at_byte(archive.name, 0, "not an MPQ archive: it has no MPQ header")); }
    CRL_TRY(const auto bytes, bytes_at(archive, *found, mpq_header_bytes, "the MPQ header"));
    const auto offset = static_cast<std::uint32_t>(*found);
    return MpqHeader{.offset = offset,
                     .sector_size = std::uint64_t{512} << (bytes[14] & 31),
                     .hash_table = offset + load_u32(bytes.data() + 16),
                     .block_table = offset + load_u32(bytes.data() + 20),
                     .hash_count = load_u32(bytes.data() + 24) & index_mask};
}

Result<std::uint32_t> find_block_index(const File& archive, const MpqHeader& header, std::string_view path) {
    const Bytes rest = archive.bytes.subspan(std::min<std::size_t>(header.hash_table, archive.bytes.size()));
    const std::size_t present = std::min<std::size_t>(header.hash_count, rest.size() / mpq_entry_bytes);
    const ByteBuffer table = mpq_decrypt(rest.first(present * mpq_entry_bytes), mpq_hash("(hash table)", MpqHash::key));
    const std::uint32_t name_a = mpq_hash(path, MpqHash::name_a);
    const std::uint32_t name_b = mpq_hash(path, MpqHash::name_b);
    // Entries past the end of the file are skipped, so a search that starts among them wraps at once.
    const std::size_t first = std::min<std::size_t>(mpq_hash(path, MpqHash::slot) & (header.hash_count - 1), present);

    std::optional<std::uint32_t> last_match; // earlier matches are decoys
    for (std::size_t step = 0; step < present; ++step) {
        const std::uint8_t* entry = &table[(first + step) % present * mpq_entry_bytes];
        const std::uint32_t index = load_u32(entry + 12);
        if (index == never_used) { break; }
        if (index != deleted && load_u32(entry) == name_a && load_u32(entry + 4) == name_b) { last_match = index; }
    }
    if (last_match) { return *last_match & index_mask; }
    CRL_TRY(bytes_at(archive, header.hash_table, header.hash_count * mpq_entry_bytes, "the hash table"));
    return fail(error_at_byte(archive.name, header.hash_table, fmt::format("the archive holds no {}", path)));
}

Result<Block> read_block(const File& archive, const MpqHeader& header, std::uint32_t index, std::string_view name) {
    CRL_TRY(const auto encrypted,
            bytes_at(archive, header.block_table, (index + 1) * mpq_entry_bytes, "the block table"));
    const ByteBuffer table = mpq_decrypt(encrypted, mpq_hash("(block table)", MpqHash::key));
    const std::uint8_t* entry = &table[index * mpq_entry_bytes];
    const std::uint32_t offset = load_u32(entry);
    const std::uint32_t size = load_u32(entry + 8);
    const auto has = [flags = load_u32(entry + 12)](std::uint32_t flag) { return (flags & flag) != 0; };
    if (size > limits::unpacked_map_bytes) {
        return fail(error_at_byte(
            archive.name, header.block_table + index * mpq_entry_bytes + 8,
            fmt::format("{} unpacks to {} bytes, over the limit of {}", name, size, limits::unpacked_map_bytes)));
    }
    Block block{.offset = header.offset + offset, .size = size, .imploded = has(0x100), .compressed = has(0x200)};
    if (has(0x10000)) {
        const std::uint32_t key = mpq_hash(name, MpqHash::key);
        block.key = has(0x20000) ? (key + offset) ^ size : key;
    }
    return block;
}

// `part` is a sector's number, or -1 for the sector table.
Result<ByteBuffer> read_part(const File& archive, const Block& block, int part, std::uint32_t offset,
                             std::size_t count) {
    CRL_TRY(const auto stored, bytes_at(archive, block.offset + offset, count,
                                        part < 0 ? "the sector table" : fmt::format("sector {}", part)));
    return block.key ? mpq_decrypt(stored, *block.key + part) : ByteBuffer(stored.begin(), stored.end());
}

// Where each sector starts, counted from the block's start, and then where the last one ends.
Result<std::vector<std::uint32_t>> sector_bounds(const File& archive, const Block& block, std::uint64_t sector_size) {
    std::vector<std::uint32_t> bounds((block.size + sector_size - 1) / sector_size + 1);
    if (!block.imploded && !block.compressed) {
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            bounds[i] = std::min<std::uint64_t>(i * sector_size, block.size);
        }
        return bounds;
    }
    CRL_TRY(const auto table, read_part(archive, block, -1, 0, bounds.size() * 4));
    for (std::size_t i = 0; i < bounds.size(); ++i) { bounds[i] = load_u32(&table[i * 4]); }
    return bounds;
}

Result<std::size_t> unpack_sector(const File& sector, std::size_t origin, bool imploded, std::span<std::uint8_t> into) {
    if (sector.bytes.size() >= into.size()) {
        std::ranges::copy(sector.bytes.first(into.size()), into.begin());
        return into.size();
    }
    if (imploded) { return unpack_pkware(sector, origin, into); }
    if (sector.bytes.empty()) { return fail(error_at_byte(sector.name, origin, "a sector is empty")); }
    const File stream{sector.name, sector.bytes.subspan(1)};
    switch (const unsigned method = sector.bytes[0]) {
        case 2: return unpack_zlib(stream, origin + 1, into);
        case 8: return unpack_pkware(stream, origin + 1, into);
        default:
            return fail(error_at_byte(sector.name, origin,
                                      fmt::format("compression method {} is neither zlib nor PKWARE", method)));
    }
}

Result<ByteBuffer> unpack_block(const File& archive, const Block& block, std::uint64_t sector_size) {
    CRL_TRY(const auto bounds, sector_bounds(archive, block, sector_size));
    ByteBuffer member;
    std::size_t end = 0;
    for (std::size_t i = 0; i + 1 < bounds.size(); ++i) {
        const std::size_t start = member.size();
        const std::size_t wanted = std::min<std::uint64_t>(sector_size, block.size - start);
        // Of a sector that is too long only the words that hold wanted bytes are read.
        const std::size_t stored = std::min<std::size_t>(bounds[i + 1] - bounds[i], wanted + 3);
        CRL_TRY(const auto sector, read_part(archive, block, static_cast<int>(i), bounds[i], stored));
        member.resize(start + wanted);
        CRL_TRY(const auto written, unpack_sector({archive.name, sector}, block.offset + bounds[i], block.imploded,
                                                  std::span(member).subspan(start)));
        end = start + written;
    }
    member.resize(end); // a sector that unpacks short is filled with zeros, unless it is the last
    return member;
}

} // namespace

bool has_mpq_header(Bytes bytes) { return find_header(bytes).has_value(); }

Result<File> read_mpq_member(const File& archive, std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of('\\') + 1);
    CRL_TRY(const auto header, read_header(archive));
    CRL_TRY(const auto index, find_block_index(archive, header, path));
    CRL_TRY(const auto block, read_block(archive, header, index, name));
    CRL_TRY(auto member, unpack_block(archive, block, header.sector_size));
    return File::holding(fmt::format("{}: {}", archive.name, name), std::move(member));
}

} // namespace craterline

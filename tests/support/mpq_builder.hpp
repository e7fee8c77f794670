#pragma once

#include <optional>

#include <zlib.h>

#include "formats/byte_reader.hpp"
#include "formats/starcraft/mpq_cipher.hpp"
#include "support/chk_builder.hpp"

namespace craterline::test {

inline ByteBuffer zlib_packed(Bytes plain) {
    uLongf size = compressBound(plain.size());
    ByteBuffer packed(size);
    compress(packed.data(), &size, plain.data(), plain.size());
    packed.resize(size);
    return packed;
}

// Writes a PKWARE stream token by token.
class PkwareWriter {
public:
    explicit PkwareWriter(int distance_bits = 6) : distance_bits_(distance_bits) { put(distance_bits << 8, 16); }

    void literal(std::uint8_t byte) { put(byte << 1, 9); }
    void copy(int length, int distance) {
        put_length(length);
        const int low_bits = length == 2 ? 2 : distance_bits_;
        std::vector<int> code_bits{2};
        for (const auto& [end, bits] : {std::pair{3, 4}, {7, 5}, {22, 6}, {48, 7}, {64, 8}}) {
            code_bits.resize(end, bits);
        }
        put_symbol(code_bits, (distance - 1) >> low_bits);
        put(distance - 1, low_bits);
    }
    ByteBuffer finish() {
        put_length(519);
        return bytes_;
    }

private:
    void put(int value, int count) {
        for (int bit = 0; bit < count; ++bit, ++position_) {
            if (position_ % 8 == 0) { bytes_.push_back(0); }
            bytes_.back() |= (value >> bit & 1) << position_ % 8;
        }
    }
    void put_symbol(const std::vector<int>& code_bits, int symbol) {
        int code = 0;
        for (int i = 0; i < symbol; ++i) { code = (code + 1) << (code_bits[i + 1] - code_bits[i]); }
        for (int bit = code_bits[symbol] - 1; bit >= 0; --bit) { put(~code >> bit, 1); }
    }
    void put_length(int length) {
        const std::vector bases{3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264};
        int symbol = length == 3 ? 0 : 15;
        while (bases[symbol] > length) { --symbol; }
        put(1, 1);
        put_symbol({2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7}, symbol);
        put(length - bases[symbol], std::max(symbol - 7, 0));
    }

    int distance_bits_;
    ByteBuffer bytes_;
    int position_ = 0;
};

// Copies only runs of a repeated pair of bytes, which is enough to shrink a map.
inline ByteBuffer pkware_packed(Bytes plain) {
    PkwareWriter writer;
    for (std::size_t at = 0; at < plain.size();) {
        int run = 0;
        while (at >= 2 && run < 518 && at + run < plain.size() && plain[at + run] == plain[at + run - 2]) { ++run; }
        run >= 2 ? writer.copy(run, 2) : writer.literal(plain[at]);
        at += std::max(run, 1);
    }
    return writer.finish();
}

// Each word is XORed with a mask that depends only on the words before it, so decrypting a zero reveals the mask.
inline ByteBuffer mpq_encrypted(Bytes plain, std::uint32_t key) {
    MapBytes encrypted;
    for (std::size_t at = 0; at + 4 <= plain.size(); at += 4) {
        const ByteBuffer masks = mpq_decrypt(MapBytes(encrypted).u32(0), key);
        encrypted.u32(load_u32(&plain[at]) ^ load_u32(&masks[at]));
    }
    return encrypted.raw(plain.subspan(encrypted.size()));
}

// An archive of one scenario: the header, the member, 4 hash entries and a block entry.
struct MpqBuilder {
    static constexpr std::uint32_t imploded = 0x100, compressed = 0x200, encrypted = 0x10000, adjusted_key = 0x20000;

    ByteBuffer scenario;
    std::uint32_t flags = compressed | encrypted;
    int method = 8;                           // under `compressed`: 8 PKWARE, 2 zlib
    std::optional<std::uint32_t> stated_size; // in place of the scenario's
    std::vector<ByteBuffer> sectors;          // as stored, in place of the scenario's
    // The header follows everything else, its fields are false, and the first hash entry is a decoy.
    bool protect = false;

    ByteBuffer bytes() const {
        constexpr std::uint32_t protected_header = 0x4000;
        const std::uint32_t first = protect ? 32 - protected_header : 32;
        const std::uint32_t size = stated_size.value_or(scenario.size());
        std::uint32_t key = mpq_hash("scenario.chk", MpqHash::key);
        if ((flags & adjusted_key) != 0) { key = (key + first) ^ size; }

        MapBytes body = member(key);
        const std::uint32_t hash_table = first + body.size();
        body.raw(mpq_encrypted(hash_entries(), 0xC3AF3770));
        body.raw(mpq_encrypted(MapBytes().u32(first).u32(0).u32(size).u32(flags), 0xEC83B3A3));

        MapBytes opening;
        opening.text("MPQ\x1A").u32(protect ? 0x12345678 : 32).u32(0).u16(protect ? 7 : 0).u16(protect ? 0x5520 : 0);
        opening.u32(hash_table).u32(hash_table + 64).u32(protect ? 0xF0000004 : 4).u32(protect ? 0xFFFFFFFF : 1);
        return protect ? MapBytes().zeros_to(32).raw(body).zeros_to(protected_header).raw(opening) : opening.raw(body);
    }
    File file(std::string name = "map.scx") const { return File::holding(std::move(name), bytes()); }

private:
    bool is_packed() const { return (flags & (imploded | compressed)) != 0; }

    std::vector<ByteBuffer> packed_sectors() const {
        std::vector<ByteBuffer> all;
        for (std::size_t at = 0; at < scenario.size(); at += 512) {
            const Bytes plain = Bytes(scenario).subspan(at, std::min<std::size_t>(512, scenario.size() - at));
            MapBytes packed;
            if ((flags & compressed) != 0) { packed.u8(method); }
            packed.raw(method == 2 ? zlib_packed(plain) : pkware_packed(plain));
            all.push_back(is_packed() && packed.size() < plain.size() ? packed : MapBytes().raw(plain));
        }
        return all;
    }

    MapBytes member(std::uint32_t key) const {
        const auto sealed = [&](const ByteBuffer& plain, std::uint32_t with) {
            return (flags & encrypted) != 0 ? mpq_encrypted(plain, with) : plain;
        };
        const std::vector<ByteBuffer> all = sectors.empty() ? packed_sectors() : sectors;
        const std::size_t table_bytes = (all.size() + 1) * 4;
        MapBytes table;
        MapBytes data;
        table.u32(table_bytes);
        for (std::size_t i = 0; i < all.size(); ++i) {
            table.u32(table_bytes + data.raw(sealed(all[i], key + i)).size());
        }
        return is_packed() ? MapBytes().raw(sealed(table, key - 1)).raw(data) : data;
    }

    MapBytes hash_entries() const {
        constexpr std::string_view path = "staredit\\scenario.chk";
        constexpr std::uint32_t never_used = 0xFFFFFFFF;
        // In the order of the search: a decoy, a deleted entry, the real one with junk in its top bits.
        const std::vector<std::uint32_t> indices = protect ? std::vector{9U, 0xFFFFFFFE, 0x30000000U, never_used}
                                                           : std::vector{0U, never_used, 9U, never_used};
        MapBytes entries;
        for (std::uint32_t slot = 0; slot < 4; ++slot) {
            entries.u32(mpq_hash(path, MpqHash::name_a)).u32(mpq_hash(path, MpqHash::name_b)).u32(protect ? 0x409 : 0);
            entries.u32(indices[(slot - mpq_hash(path, MpqHash::slot)) & 3]);
        }
        return entries;
    }
};

} // namespace craterline::test

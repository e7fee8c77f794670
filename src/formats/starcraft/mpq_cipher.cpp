#include "formats/starcraft/mpq_cipher.hpp"

#include <array>

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

// One row for each MpqHash, then one for decrypting.
constexpr auto cipher_rows = [] {
    std::array<std::array<std::uint32_t, 256>, 5> rows{};
    std::uint32_t state = 0x100001;
    const auto step = [&] {
        state = (state * 125 + 3) % 0x2AAAAB;
        return state & 0xFFFF;
    };
    for (std::size_t column = 0; column < 256; ++column) {
        for (auto& row : rows) {
            row[column] = step() << 16;
            row[column] |= step();
        }
    }
    return rows;
}();

} // namespace

std::uint32_t mpq_hash(std::string_view name, MpqHash purpose) {
    std::uint32_t hash = 0x7FED7FED;
    std::uint32_t state = 0xEEEEEEEE;
    for (const std::uint8_t byte : bytes_of(name)) {
        const std::uint32_t upper = byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
        hash = cipher_rows[static_cast<std::size_t>(purpose)][upper] ^ (hash + state);
        state = upper + hash + state * 33 + 3;
    }
    return hash;
}

ByteBuffer mpq_decrypt(Bytes encrypted, std::uint32_t key) {
    ByteBuffer plain(encrypted.begin(), encrypted.end());
    std::uint32_t state = 0xEEEEEEEE;
    for (std::size_t at = 0; at + 4 <= plain.size(); at += 4) {
        state += cipher_rows.back()[key & 255];
        const std::uint32_t word = load_u32(&plain[at]) ^ (key + state);
        key = ((~key << 21) + 0x11111111) | key >> 11;
        state = word + state * 33 + 3;
        store_u32(&plain[at], word);
    }
    return plain;
}

} // namespace craterline

#pragma once

#include <optional>

#include "base/bytes.hpp"

// Seven bits to a byte, lowest first, after the sign has been folded into the lowest bit.
namespace craterline {

inline void append_varint(ByteBuffer& to, std::int64_t value) {
    std::uint64_t folded = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
    for (; folded >= 128; folded >>= 7) { to.push_back(static_cast<std::uint8_t>(folded | 128)); }
    to.push_back(static_cast<std::uint8_t>(folded));
}

// None when it is cut short.
inline std::optional<std::int64_t> take_varint(Bytes& from) {
    std::uint64_t folded = 0;
    for (int shift = 0; shift < 64 && !from.empty(); shift += 7) {
        const std::uint64_t byte = from.front();
        from = from.subspan(1);
        folded |= (byte & 127) << shift;
        if (byte < 128) { return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1))); }
    }
    return std::nullopt;
}

} // namespace craterline

#pragma once

#include "base/bytes.hpp"

namespace craterline {

// Little-endian; bits past the field's width are dropped.
constexpr void store_u16(std::uint8_t* at, std::size_t value) {
    at[0] = static_cast<std::uint8_t>(value);
    at[1] = static_cast<std::uint8_t>(value >> 8);
}
constexpr void store_u32(std::uint8_t* at, std::size_t value) {
    store_u16(at, value);
    store_u16(at + 2, value >> 16);
}

inline void append_u8(ByteBuffer& to, std::size_t value) { to.push_back(static_cast<std::uint8_t>(value)); }
inline void append_u16(ByteBuffer& to, std::size_t value) {
    append_u8(to, value);
    append_u8(to, value >> 8);
}
inline void append_u32(ByteBuffer& to, std::size_t value) {
    append_u16(to, value);
    append_u16(to, value >> 16);
}
inline void append_bytes(ByteBuffer& to, Bytes bytes) { to.insert(to.end(), bytes.begin(), bytes.end()); }

} // namespace craterline

#pragma once

#include "base/bytes.hpp"

namespace craterline {

enum class MpqHash : std::uint8_t { slot, name_a, name_b, key };

// Ignores ASCII letter case.
std::uint32_t mpq_hash(std::string_view name, MpqHash purpose);
// The bytes after the last whole 32-bit word are not encrypted.
ByteBuffer mpq_decrypt(Bytes encrypted, std::uint32_t key);

} // namespace craterline

#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Unpacks a PKWARE Data Compression Library stream until it ends or `into` is full, and gives the bytes written.
// `origin` is where the stream lies in the named file.
Result<std::size_t> unpack_pkware(const File& stream, std::size_t origin, std::span<std::uint8_t> into);

} // namespace craterline

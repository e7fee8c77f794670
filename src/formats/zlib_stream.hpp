#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Unpacks a zlib stream until it ends or `into` is full, and gives the bytes written. `origin` is where the stream
// lies in the named file. Both spans are shorter than 4 GiB.
Result<std::size_t> unpack_zlib(const File& stream, std::size_t origin, std::span<std::uint8_t> into);
Result<std::size_t> unpack_gzip(const File& stream, std::size_t origin, std::span<std::uint8_t> into);

// Of less than 4 GiB.
ByteBuffer pack_gzip(Bytes plain);

} // namespace craterline

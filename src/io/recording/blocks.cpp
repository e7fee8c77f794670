#include "io/recording/blocks.hpp"

#include <zlib.h>

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline::recording {

std::uint32_t checksum_of(Bytes bytes) { return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size())); }

void BlockHead::append_to(ByteBuffer& to) const {
    append_u16(to, static_cast<std::size_t>(kind));
    append_u16(to, fighting);
    append_u32(to, first_tick);
    append_u32(to, last_tick);
    append_u32(to, packed_bytes);
    append_u32(to, unpacked_bytes);
    append_u32(to, checksum);
    append_u32(to, checksum_of(Bytes(to).last(bytes - 4)));
}

std::optional<BlockHead> BlockHead::parse(std::span<const std::uint8_t, bytes> stored) {
    if (load_u32(&stored[bytes - 4]) != checksum_of(stored.first<bytes - 4>())) { return std::nullopt; }
    return BlockHead{static_cast<BlockKind>(load_u16(stored.data())),
                     load_u16(&stored[2]),
                     static_cast<Tick>(load_u32(&stored[4])),
                     static_cast<Tick>(load_u32(&stored[8])),
                     load_u32(&stored[12]),
                     load_u32(&stored[16]),
                     load_u32(&stored[20])};
}

} // namespace craterline::recording

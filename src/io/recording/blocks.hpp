#pragma once

#include <array>
#include <optional>

#include "base/bytes.hpp"
#include "scene/scar.hpp"

// A recording is its signature and version, and then blocks. Each is checked and used as soon as it is whole.
namespace craterline::recording {

constexpr std::string_view signature =
    "\x89"
    "CREC\r\n\x1A";
constexpr std::uint32_t version = 1;
constexpr std::size_t preamble_bytes = 12;

// A reader passes over kinds that it does not know.
// NOLINTNEXTLINE(performance-enum-size): the size that is stored
enum class BlockKind : std::uint16_t {
    header,   // a zstd stream of its own
    keyframe, // starts a zstd stream of changes
    changes,  // continues it
    end,      // empty; a file without it was cut off
};

// Little-endian, in this order, and then the CRC-32 of these bytes.
struct BlockHead {
    BlockKind kind = BlockKind::end;
    std::uint16_t fighting = 0; // how much, for marking a timeline without unpacking anything
    Tick first_tick = 0, last_tick = 0;
    std::uint32_t packed_bytes = 0, unpacked_bytes = 0;
    std::uint32_t checksum = 0; // CRC-32 of the packed bytes

    static constexpr std::size_t bytes = 28;
    void append_to(ByteBuffer& to) const;
    // None unless the checksum agrees.
    static std::optional<BlockHead> parse(std::span<const std::uint8_t, bytes> stored);
};

std::uint32_t checksum_of(Bytes bytes);

} // namespace craterline::recording

#include "formats/starcraft/replay_commands.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"

namespace craterline {
namespace {

// By opcode. An unknown one is as long as a frame's bytes can be, so that it takes all that are left.
constexpr auto fixed_payload_sizes = [] {
    std::array<std::uint8_t, 256> sizes{};
    sizes.fill(255);
    const auto set = [&](std::uint8_t size, std::initializer_list<int> opcodes) {
        for (const int opcode : opcodes) { sizes[opcode] = size; }
    };
    set(0, {0x05, 0x08, 0x10, 0x11, 0x18, 0x19, 0x1B, 0x1C, 0x1D, 0x27, 0x2A,
            0x2E, 0x31, 0x33, 0x34, 0x36, 0x38, 0x39, 0x3C, 0x54, 0x5A, 0x5B});
    set(1, {0x0F, 0x1A, 0x1E, 0x21, 0x22, 0x25, 0x26, 0x28, 0x2B, 0x2C, 0x2D,
            0x30, 0x32, 0x3A, 0x3B, 0x3D, 0x42, 0x43, 0x55, 0x57, 0x5F});
    set(2, {0x0D, 0x13, 0x1F, 0x20, 0x23, 0x29, 0x35, 0x41, 0x44, 0x45});
    set(3, {0x66});
    set(4, {0x0E, 0x12, 0x2F, 0x58, 0x62});
    set(5, {0x3E});
    set(6, {0x37});
    set(7, {0x0C, 0x3F});
    set(9, {0x14, 0x56});
    set(10, {0x15});
    set(11, {0x60});
    set(12, {0x48, 0x61});
    set(17, {0x40});
    set(81, {0x5C});
    return sizes;
}();

// May be more than `rest` holds.
std::size_t payload_size(std::uint8_t opcode, Bytes rest) {
    const std::size_t selected = rest.empty() ? 0 : rest[0];
    switch (opcode) {
        case 0x06: // save and load: 4 bytes and a name
        case 0x07: return std::min(as_text(rest).find('\0', 4), rest.size()) + 1;
        case 0x09: // select, add and remove
        case 0x0A:
        case 0x0B: return 1 + 2 * selected;
        case 0x63: // the same from version 1.21
        case 0x64:
        case 0x65: return 1 + 4 * selected;
        default: return fixed_payload_sizes[opcode];
    }
}

} // namespace

Result<std::vector<ReplayCommand>> parse_replay_commands(const File& stream) {
    std::vector<ReplayCommand> commands;
    ByteReader reader(stream);
    while (reader.left() > 0) {
        const std::uint32_t frame = reader.u32("a frame number");
        if (frame > limits::last_tick) {
            reader.refuse_at(reader.offset() - 4,
                             fmt::format("frame {} is past the limit of {}", frame, limits::last_tick));
        }
        const std::size_t length = reader.u8("a frame's length");
        Bytes rest = reader.take(length, "a frame");
        if (reader.error()) { return fail(*reader.error()); }
        while (rest.size() >= 2) {
            const Bytes after = rest.subspan(2);
            const Bytes payload = after.first(std::min(payload_size(rest[1], after), after.size()));
            commands.push_back({static_cast<int>(frame), rest[0], rest[1], payload});
            rest = after.subspan(payload.size());
        }
    }
    return commands;
}

} // namespace craterline

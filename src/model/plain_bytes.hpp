#pragma once

#include <cstring>

#include "formats/byte_writer.hpp"

// Lists of plain values as this build lays them out: for the disk cache, which vouches for what it gives back.
namespace craterline::models {

template <class Plain>
void append_plain(ByteBuffer& to, std::span<const Plain> values) {
    append_u32(to, values.size());
    append_bytes(to, {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()});
}

template <class Plain>
std::vector<Plain> take_plain(Bytes& from) {
    std::vector<Plain> values(from[0] | from[1] << 8 | from[2] << 16);
    const std::size_t bytes = std::span(values).size_bytes();
    if (bytes > 0) { std::memcpy(values.data(), from.data() + 4, bytes); }
    from = from.subspan(4 + bytes);
    return values;
}

} // namespace craterline::models

#pragma once

#include <optional>
#include <string>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// Little-endian. The caller has checked that the bytes are there.
constexpr std::uint16_t load_u16(const std::uint8_t* at) { return static_cast<std::uint16_t>(at[0] | at[1] << 8); }
constexpr std::uint32_t load_u32(const std::uint8_t* at) {
    return load_u16(at) | std::uint32_t{load_u16(at + 2)} << 16;
}

// Reads little-endian fields. The first error sticks, and every read after it gives zeros or nothing, so a parser
// checks `error()` only before it trusts a value. `what` names the field for the message.
class ByteReader {
public:
    // `origin` is where the bytes lie in the named file, when they are only a part of it.
    explicit ByteReader(const File& file, std::size_t origin = 0);

    Bytes take(std::size_t count, std::string_view what);
    std::uint8_t u8(std::string_view what);
    std::uint16_t u16(std::string_view what);
    std::uint32_t u32(std::string_view what);
    void seek(std::size_t offset, std::string_view what);

    std::size_t offset() const { return offset_; }
    std::size_t left() const { return bytes_.size() - offset_; }

    void refuse_at(std::size_t offset, std::string cause);
    const std::optional<Error>& error() const { return error_; }

private:
    std::string name_;
    Bytes bytes_;
    std::size_t origin_;
    std::size_t offset_ = 0;
    std::optional<Error> error_;
};

} // namespace craterline

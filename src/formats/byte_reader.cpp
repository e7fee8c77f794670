#include "formats/byte_reader.hpp"

#include <utility>

#include <fmt/core.h>

namespace craterline {

ByteReader::ByteReader(const File& file, std::size_t origin) : name_(file.name), bytes_(file.bytes), origin_(origin) {}

Bytes ByteReader::take(std::size_t count, std::string_view what) {
    if (!error_ && count > left()) {
        refuse_at(offset_, fmt::format("{} needs {} bytes, {} left", what, count, left()));
    }
    if (error_) { return {}; }
    return bytes_.subspan(std::exchange(offset_, offset_ + count), count);
}

std::uint8_t ByteReader::u8(std::string_view what) {
    const Bytes field = take(1, what);
    return field.empty() ? 0 : field[0];
}

std::uint16_t ByteReader::u16(std::string_view what) {
    const Bytes field = take(2, what);
    return field.empty() ? 0 : load_u16(field.data());
}

std::uint32_t ByteReader::u32(std::string_view what) {
    const Bytes field = take(4, what);
    return field.empty() ? 0 : load_u32(field.data());
}

void ByteReader::seek(std::size_t offset, std::string_view what) {
    if (offset > bytes_.size()) {
        refuse_at(bytes_.size(), fmt::format("the file ends before {}, at byte {}", what, origin_ + offset));
    }
    if (!error_) { offset_ = offset; }
}

void ByteReader::refuse_at(std::size_t offset, std::string cause) {
    if (!error_) { error_ = error_at_byte(name_, origin_ + offset, std::move(cause)); }
}

} // namespace craterline

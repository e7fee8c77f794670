#include "formats/starcraft/pkware.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace craterline {
namespace {

struct Code {
    std::uint8_t symbol = 0, bits = 0;
};
constexpr unsigned longest_code = 8;
using CodeTable = std::array<Code, 1U << longest_code>; // by the next bits of the stream

// A canonical Huffman code from how many symbols have 1, 2, ... bits. The stream holds it inverted, top bit first.
constexpr CodeTable code_table(std::array<unsigned, longest_code> symbols_of_length) {
    CodeTable table{};
    unsigned code = 0;
    std::uint8_t symbol = 0;
    for (std::uint8_t bits = 1; bits <= longest_code; ++bits, code <<= 1) {
        for (unsigned n = 0; n < symbols_of_length[bits - 1]; ++n, ++code, ++symbol) {
            unsigned streamed = 0;
            for (unsigned bit = 0; bit < bits; ++bit) { streamed = streamed << 1 | (~code >> bit & 1); }
            for (; streamed < table.size(); streamed += 1U << bits) { table[streamed] = {symbol, bits}; }
        }
    }
    return table;
}

constexpr CodeTable length_codes = code_table({0, 1, 3, 3, 4, 3, 2, 0});
constexpr CodeTable distance_codes = code_table({0, 1, 0, 2, 4, 15, 26, 16});
constexpr std::array<unsigned, 16> length_bases{3, 2, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 40, 72, 136, 264};
constexpr unsigned end_of_stream = 519;

// Lowest bit first. Past the end it gives zeros, so that a token is checked once, after its last field.
class BitReader {
public:
    explicit BitReader(Bytes bytes) : bytes_(bytes) {}

    unsigned take(unsigned count) {
        const unsigned value = peek() & ((1U << count) - 1);
        position_ += count;
        return value;
    }
    unsigned take_symbol(const CodeTable& table) {
        const Code code = table[peek()];
        position_ += code.bits;
        return code.symbol;
    }
    bool overran() const { return position_ > bytes_.size() * 8; }
    std::size_t offset() const { return std::min(position_ / 8, bytes_.size()); }

private:
    unsigned byte(std::size_t at) const { return at < bytes_.size() ? bytes_[at] : 0; }
    unsigned peek() const { return (byte(position_ / 8) | byte(position_ / 8 + 1) << 8) >> position_ % 8 & 255; }

    Bytes bytes_;
    std::size_t position_ = 0;
};

} // namespace

Result<std::size_t> unpack_pkware(const File& stream, std::size_t origin, std::span<std::uint8_t> into) {
    const auto refusal = [&](std::size_t offset, std::string cause) {
        return fail(error_at_byte(stream.name, origin + offset, std::move(cause)));
    };
    BitReader bits(stream.bytes);
    const unsigned literal_mode = bits.take(8);
    const unsigned distance_bits = bits.take(8);
    if (bits.overran()) { return refusal(bits.offset(), "the PKWARE stream is cut off"); }
    if (literal_mode == 1) { return refusal(0, "PKWARE streams with coded literals are not supported"); }
    if (literal_mode != 0 || distance_bits < 4 || distance_bits > 6) { return refusal(0, "not a PKWARE stream"); }

    std::size_t written = 0;
    while (written < into.size() && !bits.overran()) {
        if (bits.take(1) == 0) {
            into[written++] = bits.take(8);
            continue;
        }
        const unsigned symbol = bits.take_symbol(length_codes);
        const unsigned length = length_bases[symbol] + bits.take(symbol < 8 ? 0 : symbol - 7);
        if (length == end_of_stream) { break; }
        const unsigned low_bits = length == 2 ? 2 : distance_bits;
        const unsigned high = bits.take_symbol(distance_codes) << low_bits;
        const std::size_t distance = high + bits.take(low_bits) + 1;
        if (bits.overran()) { break; }
        if (distance > written) {
            return refusal(bits.offset(),
                           fmt::format("a PKWARE copy reaches {} bytes back, of {} unpacked", distance, written));
        }
        // Byte by byte, because a copy may read what it has just written.
        for (const std::size_t end = std::min(written + length, into.size()); written < end; ++written) {
            into[written] = into[written - distance];
        }
    }
    if (bits.overran()) { return refusal(bits.offset(), "the PKWARE stream is cut off"); }
    return written;
}

} // namespace craterline

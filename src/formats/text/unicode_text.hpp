#pragma once

#include <optional>

#include "base/bytes.hpp"
#include "formats/text/text_converter.hpp"

// PowerShell's `>` and Notepad's "Unicode" write UTF-16 with a byte order mark. Every text format reads that as its
// UTF-8 twin, through these.
namespace craterline {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_utf16(std::string_view text) { return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"); }
bool is_utf8(std::string_view text);

// For such a text that comes in pieces. The mark becomes UTF-8's.
class Utf16Decoder {
public:
    explicit Utf16Decoder(std::string_view start);
    std::string decode(std::string_view piece, bool is_last);

private:
    bool is_little_endian_;
    TextConverter converter_;
    std::string unfinished_; // part of a character
};

// The file's first `most_bytes` or more. Any other than UTF-16 is given as it is.
File as_utf8(const File& file, std::size_t most_bytes = SIZE_MAX / 2);

} // namespace craterline

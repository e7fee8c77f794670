#include "formats/text/unicode_text.hpp"

namespace craterline {

// Through UTF-16, because glibc lets code points past U+10FFFF through from UTF-8 to UTF-8.
bool is_utf8(std::string_view text) {
    return TextConverter("UTF-8", "UTF-16LE").convert(std::string(text), TextConverter::BadBytes::refuse).has_value();
}

Utf16Decoder::Utf16Decoder(std::string_view start)
    : is_little_endian_(start.starts_with('\xFF')), converter_(is_little_endian_ ? "UTF-16LE" : "UTF-16BE", "UTF-8") {}

std::string Utf16Decoder::decode(std::string_view piece, bool is_last) {
    std::string text = std::move(unfinished_.append(piece));
    std::size_t whole = text.size() / 2 * 2;
    const bool ends_in_a_pair = whole > 0 && (text[whole - (is_little_endian_ ? 1 : 2)] & 0xFC) == 0xD8;
    if (ends_in_a_pair && !is_last) { whole -= 2; }
    unfinished_ = text.substr(whole);
    text.resize(whole);
    return converter_.convert(std::move(text), TextConverter::BadBytes::replace).value_or("");
}

File as_utf8(const File& file, std::size_t most_bytes) {
    const std::string_view stored = as_text(file.bytes);
    if (!is_utf16(stored)) { return file; }
    const std::string text = Utf16Decoder(stored).decode(stored.substr(0, 2 * most_bytes), true);
    return File::holding(file.name, {text.begin(), text.end()});
}

} // namespace craterline

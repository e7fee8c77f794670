#include "formats/text/plain_text.hpp"

#include <algorithm>
#include <charconv>
#include <climits>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline {

Result<File> plain_text_of(const File& file) {
    File plain = as_utf8(file, limits::gui_text_bytes + 1);
    std::string_view text = as_text(plain.bytes);
    if (text.size() > limits::gui_text_bytes) {
        return fail(error_at_byte(
            file.name, limits::gui_text_bytes,
            fmt::format("the file is longer than the limit of {} MiB", limits::gui_text_bytes / limits::mebibyte)));
    }
    if (text.substr(0, 2).find('\0') != std::string_view::npos) {
        return fail(error_at_line(file.name, 1, "the file is not text, or is UTF-16 without a byte order mark"));
    }
    if (text.starts_with(byte_order_mark)) { text.remove_prefix(byte_order_mark.size()); }
    // Old editors end a file so.
    plain.bytes = bytes_of(text.substr(0, text.find_last_not_of(std::string_view("\x1A\0", 2)) + 1));
    return plain;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line =
        text.substr(0, std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin());
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::size_t line_ends_in(std::string_view text) {
    std::size_t count = 0;
    for (char last = 0; const char c : text) {
        count += c == '\r' || (c == '\n' && last != '\r') ? 1 : 0;
        last = c;
    }
    return count;
}

std::optional<int> leading_integer(std::string_view word) {
    if (word.starts_with('+')) { word.remove_prefix(1); }
    int value = 0;
    const std::errc fault = std::from_chars(word.data(), word.data() + word.size(), value).ec;
    if (fault == std::errc::result_out_of_range) { return word.starts_with('-') ? -INT_MAX : INT_MAX; }
    return fault == std::errc() ? std::optional(value) : std::nullopt;
}

std::from_chars_result read_decimal(std::string_view text, double& value) {
    const auto [end, fault] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return {end, fault};
}

} // namespace craterline

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace craterline {

// With ASCII letters in lower case, whatever the locale.
inline std::string folded(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) { c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
    return lower;
}

constexpr std::string_view whitespace = " \t\r\n\f\v";

constexpr std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    return text.substr(0, text.find_last_not_of(whitespace) + 1);
}

// Takes the next run of characters that are not `separators` off `text`; empty when there is none.
constexpr std::string_view take_word(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

// The next and the previous start of a character in UTF-8.
constexpr std::size_t next_character(std::string_view text, std::size_t at) {
    do { ++at; } while (at < text.size() && (text[at] & 0xC0) == 0x80);
    return std::min(at, text.size());
}
constexpr std::size_t previous_character(std::string_view text, std::size_t at) {
    at -= at > 0 ? 1 : 0;
    while (at > 0 && (text[at] & 0xC0) == 0x80) { --at; }
    return at;
}
constexpr std::size_t character_count(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

// In place of fmt::join, which has every file that uses it compile the whole of fmt's formatting.
template <class Range>
std::string join_text(const Range& items, std::string_view separator) {
    std::string text;
    for (std::string_view before; const auto& item : items) {
        text += fmt::format("{}{}", std::exchange(before, separator), item);
    }
    return text;
}

// For quoting in a message.
inline std::string excerpt(std::string_view text) {
    constexpr std::size_t most = 48;
    return text.size() <= most ? std::string(text)
                               : std::string(text.substr(0, previous_character(text, most))) + "...";
}

} // namespace craterline

// The JSON that feed_writer.hpp writes. Nothing here is for a bot to call. C++17, and the same in any locale.
#ifndef CRATERLINE_FEED_TEXT_HPP
#define CRATERLINE_FEED_TEXT_HPP

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace craterline::feed_text {

// To a thousandth, and from integers, since a bot may have set a decimal comma.
inline std::string decimal(double value) {
    const long long thousandths = std::isnan(value) ? 0 : std::llround(std::clamp(value, -1e15, 1e15) * 1000);
    const long long size = std::abs(thousandths);
    std::string fraction = std::to_string(1000 + size % 1000).substr(1);
    fraction.erase(fraction.find_last_not_of('0') + 1);
    return (thousandths < 0 ? "-" : "") + std::to_string(size / 1000) + (fraction.empty() ? "" : ".") + fraction;
}

// Of the character that the text starts with; 0 if that is not UTF-8.
inline std::size_t character_bytes(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first < 0x80) { return 1; }
    const std::size_t size = 2U + (first >= 0xE0 ? 1U : 0U) + (first >= 0xF0 ? 1U : 0U);
    if (first < 0xC2 || first > 0xF4 || text.size() < size) { return 0; }
    std::uint32_t code = first & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
        const auto next = static_cast<unsigned char>(text[i]);
        if ((next & 0xC0U) != 0x80) { return 0; }
        code = code << 6U | (next & 0x3FU);
    }
    const bool is_too_long = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    return is_too_long || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0 : size;
}

// StarCraft's text is in a code page, with colour codes. This drops those, replaces what is not UTF-8, and cuts the
// text off at a feed's limit.
inline std::string cleaned(std::string_view text, std::size_t most_bytes) {
    std::string clean;
    while (!text.empty()) {
        const std::size_t size = character_bytes(text);
        const std::string_view character = size == 0 ? "\xEF\xBF\xBD" : text.substr(0, size);
        if (clean.size() + character.size() > most_bytes) { break; }
        if (static_cast<unsigned char>(character[0]) >= 0x20 || character == "\n") { clean += character; }
        text.remove_prefix(size == 0 ? 1 : size);
    }
    return clean;
}

inline std::string in_quotes(std::string_view text, std::size_t most_bytes = 200) {
    std::string json = "\"";
    for (const char c : cleaned(text, most_bytes)) {
        if (c == '"' || c == '\\' || c == '\n') { json += '\\'; }
        json += c == '\n' ? 'n' : c;
    }
    return json + '"';
}

inline std::string hexadecimal(std::uint64_t value, unsigned digits) {
    std::string text;
    while (digits-- > 0) { text += "0123456789abcdef"[static_cast<std::size_t>(value >> (4 * digits) & 15U)]; }
    return text;
}

inline std::string color_of(std::uint32_t rgb) { return "\"#" + hexadecimal(rgb, 6) + '"'; }

class List {
public:
    List& add(std::string_view json) {
        items_ += items_.empty() ? "" : ",";
        items_ += json;
        return *this;
    }
    List& add_number(double value) { return add(decimal(value)); }
    bool empty() const { return items_.empty(); }
    std::string json() const { return '[' + items_ + ']'; }
    std::string fields() const { return '{' + items_ + '}'; }

private:
    std::string items_;
};

class Object {
public:
    // The key needs no escape.
    Object& add(std::string_view key, std::string_view json) { return add_quoted('"' + std::string(key) + '"', json); }
    Object& add_quoted(const std::string& key, std::string_view json) {
        fields_.add(key + ':' + std::string(json));
        return *this;
    }
    Object& add_number(std::string_view key, double value) { return add(key, decimal(value)); }
    Object& add_flag(std::string_view key, bool is_set) { return is_set ? add(key, "true") : *this; }
    bool empty() const { return fields_.empty(); }
    std::string json() const { return fields_.fields(); }

private:
    List fields_;
};

// Bit n is the player n.
inline std::string players_in(std::uint32_t mask) {
    List players;
    for (unsigned id = 0; id < 32; ++id) {
        if ((mask >> id & 1U) != 0) { players.add_number(id); }
    }
    return players.json();
}

} // namespace craterline::feed_text

#endif

#include "formats/starcraft_text.hpp"

#include <cstdint>
#include <optional>

#include <iconv.h>

namespace craterline {
namespace {

enum class Misfit : std::uint8_t { refuse, replace }; // a replacement is U+FFFD in UTF-8

std::optional<std::string> convert(std::string text, const char* from, const char* to, Misfit misfit) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) { return std::nullopt; }
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string converted(text.size() * 3, '\0'); // no byte of these encodings grows more
    char* in = text.data();
    char* out = converted.data();
    std::size_t in_left = text.size();
    std::size_t out_left = converted.size();
    while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
           misfit == Misfit::replace) {
        out += replacement.copy(out, replacement.size());
        out_left -= replacement.size();
        ++in;
        --in_left;
    }
    iconv_close(converter);
    if (in_left != 0) { return std::nullopt; }
    converted.resize(converted.size() - out_left);
    return converted;
}

} // namespace

std::string decode_starcraft_text(std::string_view stored) {
    std::string text(stored);
    // Through UTF-16, because glibc lets code points past U+10FFFF through from UTF-8 to UTF-8.
    if (convert(text, "UTF-8", "UTF-16LE", Misfit::refuse)) { return text; }
    if (auto korean = convert(text, "CP949", "UTF-8", Misfit::refuse)) { return *korean; }
    if (auto western = convert(text, "CP1252", "UTF-8", Misfit::replace)) { return *western; }
    // A system without these code pages still shows the ASCII.
    return convert(text, "ASCII", "UTF-8", Misfit::replace).value_or("");
}

std::string without_color_codes(std::string text) {
    std::erase_if(text, [](unsigned char c) { return c < 0x20 && c != '\t' && c != '\r' && c != '\n'; });
    return text;
}

std::string display_text(std::string_view stored) { return without_color_codes(decode_starcraft_text(stored)); }

} // namespace craterline

#include "formats/starcraft_text.hpp"

#include "formats/text_converter.hpp"

namespace craterline {
namespace {

using Misfit = TextConverter::Misfit;

std::optional<std::string> convert(std::string text, const char* from, const char* to, Misfit misfit) {
    return TextConverter(from, to).convert(std::move(text), misfit);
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

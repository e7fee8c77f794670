#include "formats/text/text_converter.hpp"

#include <iconv.h>

namespace craterline {

TextConverter::TextConverter(const char* from, const char* to)
    : unit_bytes_(std::string_view(from).starts_with("UTF-16") ? 2 : 1) {
    iconv_t opened = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(opened) != -1) { converter_ = std::shared_ptr<void>(opened, iconv_close); }
}

std::optional<std::string> TextConverter::convert(std::string text, BadBytes misfit) const {
    if (!converter_) { return std::nullopt; }
    constexpr std::string_view replacement = "\xEF\xBF\xBD";
    std::string converted(text.size() * 3, '\0'); // no byte of the encodings in use grows more
    char* in = text.data();
    char* out = converted.data();
    std::size_t in_left = text.size();
    std::size_t out_left = converted.size();
    while (iconv(converter_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) &&
           misfit == BadBytes::replace) {
        out += replacement.copy(out, replacement.size());
        out_left -= replacement.size();
        const std::size_t skipped = std::min(unit_bytes_, in_left);
        in += skipped;
        in_left -= skipped;
    }
    if (in_left != 0) { return std::nullopt; }
    converted.resize(converted.size() - out_left);
    return converted;
}

} // namespace craterline

#include "base/error.hpp"

#include <fmt/core.h>

namespace craterline {

std::string Error::location() const {
    switch (place) {
        case Place::byte: return fmt::format("{}: byte {}", printable(file), position);
        case Place::line: return fmt::format("{}:{}", printable(file), position);
        case Place::none: break;
    }
    return printable(file);
}

std::string Error::message() const { return fmt::format("{}: {}", location(), printable(cause)); }

Error error_in(std::string_view file, std::string cause) { return {std::string(file), std::move(cause)}; }

Error error_at_byte(std::string_view file, std::size_t offset, std::string cause) {
    return {std::string(file), std::move(cause), Error::Place::byte, offset};
}

Error error_at_line(std::string_view file, std::size_t line, std::string cause) {
    return {std::string(file), std::move(cause), Error::Place::line, line};
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20 || byte == 0x7F) {
            shown += fmt::format("\\x{:02x}", byte);
        } else if (byte >= 0x80 && byte <= 0x9F && shown.ends_with('\xC2')) { // U+0080 to U+009F steer terminals too
            shown.pop_back();
            shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += c;
        }
    }
    return shown;
}

} // namespace craterline

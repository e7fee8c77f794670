#pragma once

#include <memory>
#include <optional>
#include <string>

namespace craterline {

// From one of iconv's encodings to another.
class TextConverter {
public:
    enum class BadBytes : std::uint8_t { refuse, replace }; // a replacement is U+FFFD in UTF-8

    TextConverter(const char* from, const char* to);
    // None also where the system lacks one of the encodings.
    std::optional<std::string> convert(std::string text, BadBytes misfit) const;

private:
    std::size_t unit_bytes_;
    std::shared_ptr<void> converter_;
};

} // namespace craterline

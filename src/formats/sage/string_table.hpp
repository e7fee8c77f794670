#pragma once

#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline::sage {

struct Label {
    std::string name;
    std::string text; // UTF-8, with its spaces tidied as the game does
    std::string sound;
    std::size_t line = 0; // in a .str
};

struct StringTable {
    std::vector<Label> labels;
    // From the header of a .csf.
    std::optional<std::uint32_t> language_id, header_strings;
};

inline bool is_csf(Bytes bytes) { return as_text(bytes).starts_with(" FSC"); }

Result<StringTable> parse_csf(const File& file);
// Windows-1252, unless a byte order mark says UTF-8.
Result<StringTable> parse_str(const File& file);

} // namespace craterline::sage

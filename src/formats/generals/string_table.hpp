#pragma once

#include <map>
#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline::generals {

struct Label {
    std::string name;
    std::string text; // UTF-8, with its spaces tidied as the game does
    std::string sound;
    std::size_t line = 0;                                 // in a .str
    std::map<std::string, std::string> translations = {}; // by language, in a .str of several; `text` is then English
};

struct StringTable {
    std::vector<Label> labels;
    // From the header of a .csf.
    std::optional<std::uint32_t> language_id, header_strings;
    std::vector<Error> warnings;
};

inline bool is_csf(Bytes bytes) { return as_text(bytes).starts_with(" FSC"); }

Result<StringTable> parse_csf(const File& file);
// Windows-1252, unless a byte order mark says otherwise. Also the community patch's source form, which is UTF-8 and
// has a line such as `DE: "text"` for each language.
Result<StringTable> parse_str(const File& file);

} // namespace craterline::generals

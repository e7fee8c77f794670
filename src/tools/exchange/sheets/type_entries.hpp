#pragma once

#include "base/coordinates.hpp"
#include "files/file_tree.hpp"
#include "formats/text/toml_reader.hpp"

// What a table of sheets.toml adds to `types/` and `staging.toml`: a line, or nothing.
namespace craterline::sheets {

struct TypeEntry {
    std::string line;
    Size footprint;
};

// What the table does not give stays as it is in `below`.
TypeEntry type_entry(const TomlValue& table, const FileTree& below);
std::string staging_entry(const TomlValue& table);

std::string toml_quoted(std::string_view text);

} // namespace craterline::sheets

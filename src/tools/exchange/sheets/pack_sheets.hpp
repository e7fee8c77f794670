#pragma once

#include "files/file_tree.hpp"
#include "tools/exchange/sheets/packed_folder.hpp"

namespace craterline::sheets {

constexpr std::string_view description_name = "sheets.toml";

// The TOML file that `source` is, or the `sheets.toml` that it holds.
std::optional<std::filesystem::path> find_description(const std::filesystem::path& source);

// The files of an art set to lay over `below`.
Result<PackedFiles> pack_sheets(const std::filesystem::path& description, const FileTree& below, const Warn& warn);

} // namespace craterline::sheets

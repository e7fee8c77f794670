#pragma once

#include "art/art_file.hpp"

// None of these replaces a file, follows a link inside the folder, or writes outside it.
namespace craterline {

// A PNG for each layer of each frame, and `art.json`.
Result<void> export_art(const ArtFile& art, std::string_view name, const std::filesystem::path& folder);

// The members of a .big or of a map. One that has to take another name, or cannot be read, gets a warning.
Result<void> export_archive(const File& archive, const std::filesystem::path& folder, const Warn& warn);

// Whichever of the two the file is.
Result<void> export_file(const File& file, const FileTree& data, const std::filesystem::path& folder, const Warn& warn);

} // namespace craterline

#pragma once

#include <filesystem>
#include <map>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline::sheets {

using PackedFiles = std::map<std::string, ByteBuffer>; // by path inside the set

// Replaces what was packed into the folder before, and leaves all else. Nothing is written if something else is in the
// way.
Result<void> write_packed_folder(const std::filesystem::path& folder, const PackedFiles& files);

} // namespace craterline::sheets

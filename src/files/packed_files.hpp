#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

// The built-in data is shipped small: an `.anim` or a `.wasm` with `.zst` added, and the ground as its finest planes.
namespace craterline {

// What a file of that path may be stored as; empty for most.
std::string packed_path(std::string_view path);
// Through the disk cache. Any other file is given back as it is.
Result<File> unpacked(File file);

} // namespace craterline

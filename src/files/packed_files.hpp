#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

// The built-in art is shipped small: `X.anim` as `X.anim.zst`, and the ground's files as their finest planes.
namespace craterline {

// What a file of that path may be stored as; empty for most.
std::string packed_path(std::string_view path);
// Through the disk cache. Any other file is given back as it is.
Result<File> unpacked(File file);

} // namespace craterline

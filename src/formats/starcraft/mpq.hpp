#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

bool has_mpq_header(Bytes bytes);

// Unpacks one member, such as `staredit\scenario.chk`, as StarCraft does. Protected maps falsify every field that the
// game does not need, so no other is checked. The result is named `archive.scx: scenario.chk`.
Result<File> read_mpq_member(const File& archive, std::string_view path);

} // namespace craterline

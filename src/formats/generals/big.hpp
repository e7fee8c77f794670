#pragma once

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline::generals {

struct BigEntry {
    std::string path; // with `/` between its parts
    Bytes bytes;      // inside the archive's own
};

inline bool is_big(Bytes bytes) { return as_text(bytes).starts_with("BIGF") || as_text(bytes).starts_with("BIG4"); }

Result<std::vector<BigEntry>> parse_big(const File& file);

} // namespace craterline::generals

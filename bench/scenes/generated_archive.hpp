#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/bytes.hpp"

namespace craterline::scenes {

// A .big archive of members with those names and contents.
ByteBuffer big_of(const std::vector<std::pair<std::string, std::string>>& members);

} // namespace craterline::scenes

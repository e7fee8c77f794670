#pragma once

#include "art/sources/starcraft/images.hpp"

namespace craterline::starcraft {

// One sentence on all that an install lacks. There is none for a whole install, or where there is no part of one.
std::optional<std::string> summary_of_gaps(const FileTree& files, const Tables& tables, const Images& images);

} // namespace craterline::starcraft

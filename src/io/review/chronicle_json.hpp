#pragma once

#include "io/review/chronicle.hpp"

// As `info --json` has them.
namespace craterline {

std::string fights_as_json(const Chronicle& chronicle);
std::string stats_as_json(const Chronicle& chronicle);

} // namespace craterline

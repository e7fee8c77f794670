#pragma once

#include <string>

#include "base/bytes.hpp"

namespace craterline::test {

std::string hex(Bytes bytes);
std::string sha256(Bytes bytes);

} // namespace craterline::test

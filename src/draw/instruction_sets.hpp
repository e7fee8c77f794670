#pragma once

#include <functional>

namespace craterline {

// For tests: calls `visit` once for each instruction set that this machine has, with all vector code held to that set.
void with_each_instruction_set(const std::function<void()>& visit);

} // namespace craterline

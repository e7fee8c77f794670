#pragma once

#include "formats/generals/layout.hpp"

namespace craterline::gui {

// A line for each window that was added or removed and for each field that changed. Windows pair up by name, and those
// that share one by their order. Spacing does not count.
std::vector<std::string> changes_between(const generals::Layout& before, const generals::Layout& after);

} // namespace craterline::gui
